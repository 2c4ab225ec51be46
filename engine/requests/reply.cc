#include "requests/reply.h"

#include <fmt/compile.h>
#include <rapidjson/memorystream.h>

#include <array>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "text/fields.h"

namespace gridreach {
namespace {

std::string AsValidUtf8(absl::string_view text) {
  struct Discard {
    void Put(char) {}
  } discard;
  std::string valid;
  while (!text.empty()) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    const bool ok = rapidjson::UTF8<>::Validate(stream, discard);
    absl::StrAppend(&valid, ok ? text.substr(0, stream.Tell()) : "\xEF\xBF\xBD");
    text.remove_prefix(ok ? stream.Tell() : 1);
  }
  return valid;
}

}  // namespace

std::string AsCsv(std::string name) {
  if (name.empty()) return name;
  if (absl::StrContains("=+-@\t\r", name[0]) && !ToNumber(name)) name = absl::StrCat("'", name);
  if (name.find_first_of(",;\t\"\r\n") == std::string::npos && name[0] != '#') return name;
  return absl::StrCat("\"", absl::StrReplaceAll(name, {{"\"", "\"\""}}), "\"");
}

Reply& Reply::operator<<(double number) {
  // libc++'s to_chars would add 130 kB of tables to the npm package.
  std::array<char, 32> room = {};
  const char* const end = fmt::format_to(room.data(), FMT_COMPILE("{}"), number);
  const absl::string_view text(room.data(), end - room.data());
  const size_t e = text.find('e');
  if (e == text.npos) return *this << text;
  if (const int exponent = std::atoi(&text[e + 1]); exponent < 0) {
    *this << (number < 0 ? "-0." : "0.") << std::string(-exponent - 1, '0');
    for (const char c : text.substr(0, e)) {
      if (absl::ascii_isdigit(c)) *this << c;
    }
  } else {
    fmt::format_to(fmt::appender(buffer_), "{:.0f}", number);
  }
  return *this;
}

Reply& Reply::operator<<(const Counted& counted) {
  return *this << counted.count << ' ' << counted.noun << (counted.count == 1 ? "" : "s");
}

Reply& Reply::operator<<(const Measure& length) {
  if (length.whole && !units_.frame()) return *this << *length.whole;
  return *this << length.cells * units_.cell_size();
}

std::string Reply::Spelled(absl::string_view message) const {
  return Respell(message, [&](const Option& option, const std::string& value) {
    if (console_ != nullptr) return console_->Spell(option, value);
    return absl::StrCat("\"", option.Key(), value.empty() ? "" : "\":\"", value, "\"");
  });
}

void Reply::BeginList(absl::string_view key) {
  if (style_ != Style::kJsonOne) return;
  Key(key);
  json_.StartArray();
  in_list_ = true;
}

void Reply::EndList() {
  if (std::exchange(in_list_, false)) json_.EndArray();
}

void Reply::BeginRecord() {
  if (style_ == Style::kJsonLines) json_.Reset(stream_);
  if (style_ == Style::kJsonLines || in_list_) json_.StartObject();
}

void Reply::EndRecord() {
  if (style_ == Style::kJsonLines || in_list_) json_.EndObject();
  if (style_ != Style::kJsonOne) *this << '\n';
}

void Reply::Value(absl::string_view text) {
  const std::string valid = AsValidUtf8(text);
  json_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

absl::Status Reply::Flush() {
  if (console_ == nullptr) {
    if (std::cmp_less_equal(buffer_.size(), kMaxReplyBytes)) return Checkpoint("answer", 0);
    return OverLimit("the answer is past the limit of ", kMaxReplyBytes, " bytes for one reply");
  }
  absl::Status status = text().empty() ? absl::OkStatus() : console_->Write(text());
  Clear();
  return status;
}

}  // namespace gridreach
