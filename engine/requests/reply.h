// Writing answers: as text for a person, as CSV or as JSON, in the user's units.

#pragma once

#include <fmt/format.h>
#include <rapidjson/writer.h>

#include <charconv>
#include <concepts>
#include <cstring>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gridreach/path.h"
#include "gridreach/session.h"
#include "gridreach/units.h"
#include "text/json.h"

namespace gridreach {

// Prints as "1 cell" or "2 cells".
struct Counted {
  int64_t count;
  const char* noun;
};

// A length in cells, which prints in the user's units.
struct Measure {
  static Measure Of(const Path& path) { return {path.length(), path.whole_length()}; }

  double cells;
  std::optional<int64_t> whole;  // Exact where a double is not.
};

// A user's name as a field of CSV. One that a spreadsheet would run as a formula gets an
// apostrophe, which marks it as text.
std::string AsCsv(std::string name);

class Reply {
 public:
  enum class Style : uint8_t {
    kPlain,      // Sentences or CSV.
    kJsonLines,  // One object a record.
    kJsonOne,    // One object in all: a lone record's members, or a list of records under a key.
  };

  // Without a console, the text only gathers.
  explicit Reply(Style style, const Units& units = {}, Console* console = nullptr)
      : style_(style), units_(units), console_(console) {}
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;

  Style style() const { return style_; }
  bool is_json() const { return style_ != Style::kPlain; }
  Console* console() const { return console_; }
  const Units& units() const { return units_; }
  void set_units(const Units& units) { units_ = units; }

  // Plain text. Places print as "3,4" and "0,0,9,9", and then their floor if there are floors.
  Reply& operator<<(absl::string_view text) {
    std::memcpy(Extend(text.size()), text.data(), text.size());
    return *this;
  }
  Reply& operator<<(char c) {
    buffer_.push_back(c);
    return *this;
  }
  Reply& operator<<(std::integral auto number) {
    constexpr size_t kLongest = 20;
    char* at = Extend(kLongest);
    buffer_.resize(std::to_chars(at, at + kLongest, number).ptr - buffer_.data());
    return *this;
  }
  // With the fewest digits that read back as the same double, and no exponent.
  Reply& operator<<(double number);
  Reply& operator<<(Point cell) {
    if (units_.has_floors()) return *this << units_.PositionOf(cell) << ',' << units_.FloorOf(cell);
    return units_.frame() ? *this << units_.PositionOf(cell) : *this << cell.x << ',' << cell.y;
  }
  Reply& operator<<(Position at) { return *this << at.x << ',' << at.y; }
  Reply& operator<<(const Rect& rect) {
    if (units_.has_floors()) return *this << units_.PositionOf(rect.low()) << ',' << rect.high();
    return *this << rect.low() << ',' << rect.high();
  }
  Reply& operator<<(const Query& query) { return *this << query.from << ',' << query.to; }
  Reply& operator<<(const Counted& counted);
  Reply& operator<<(const Measure& length);
  // Text that names options in backticks.
  std::string Spelled(absl::string_view message) const;

  // JSON. A record is the answer to one query, and a batch puts its records in a list.
  void BeginList(absl::string_view key);
  void EndList();
  void BeginRecord();
  void EndRecord();

  template <typename T>
  Reply& Put(absl::string_view key, const T& value) {
    Key(key);
    Value(value);
    return *this;
  }
  // `key` is one of ours, so it needs no escapes.
  void Key(absl::string_view key) { Raw(rapidjson::kStringType) << '"' << key << '"'; }
  // Bytes that are not UTF-8 become U+FFFD.
  void Value(absl::string_view text);
  void Value(const char* text) { Value(absl::string_view(text)); }
  void Value(Outcome outcome) { Key(Name(outcome)); }
  void Value(bool value) { json_.Bool(value); }
  template <typename T>
  void Value(const T& value) requires std::is_arithmetic_v<T> || std::same_as<T, Measure> {
    Raw(rapidjson::kNumberType) << value;
  }
  void Value(Point cell) { Raw(rapidjson::kArrayType) << '[' << cell << ']'; }
  void Value(Position at) { Raw(rapidjson::kArrayType) << '[' << at << ']'; }
  void Value(const Rect& rect) { Raw(rapidjson::kArrayType) << '[' << rect << ']'; }
  template <typename T>
  void Value(const std::vector<T>& values) {
    json_.StartArray();
    for (const T& value : values) Value(value);
    json_.EndArray();
  }
  // Starts a value whose text the caller then writes.
  Reply& Raw(rapidjson::Type type) {
    json_.Prefix(type);
    return *this;
  }
  auto& json() { return json_; }

  absl::string_view text() const { return {buffer_.data(), buffer_.size()}; }
  void Clear() { buffer_.clear(); }
  void Truncate(size_t size) { buffer_.resize(size); }
  void Reserve(size_t size) { buffer_.reserve(size); }
  // Hands the text to the console. Without one, fails if the text is past its limit.
  absl::Status Flush();
  absl::Status FlushIfLong() { return buffer_.size() < (1 << 16) ? absl::OkStatus() : Flush(); }

 private:
  // RapidJSON's view of the buffer.
  struct Stream {
    using Ch = char;
    void Put(char c) const { buffer.push_back(c); }
    void Flush() const {}
    fmt::memory_buffer& buffer;
  };
  // RapidJSON sees to nesting, separators and escapes. Numbers are written as they are in CSV.
  struct JsonWriter
      : rapidjson::Writer<Stream, rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator> {
    using Writer::Prefix;
    using Writer::Writer;
  };

  char* Extend(size_t bytes) {
    buffer_.resize(buffer_.size() + bytes);
    return buffer_.end() - bytes;
  }

  const Style style_;
  Units units_;
  Console* const console_;
  bool in_list_ = false;
  fmt::memory_buffer buffer_;
  Stream stream_ = {buffer_};
  JsonWriter json_{stream_};
};

}  // namespace gridreach
