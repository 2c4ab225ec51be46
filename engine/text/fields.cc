#include "text/fields.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "map/checks.h"

namespace gridreach {
namespace {

using std::from_chars;

#ifndef __cpp_lib_to_chars  // libc++ before 20 has it only for integers.
absl::from_chars_result from_chars(const char* first, const char* last, double& value) {
  return absl::from_chars(first, last, value);
}
#endif

template <typename T>
bool ParseAll(absl::string_view text, T& value) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

// Such as "1.000", which is a thousand where decimals have commas.
bool MayHaveThousandsPoint(absl::string_view field) {
  if (absl::StartsWith(field, "-")) field.remove_prefix(1);
  const size_t point = field.find('.');
  return point >= 1 && point <= 3 && field.size() == point + 4 && field[0] != '0' &&
         field.find_first_not_of("0123456789.") == absl::string_view::npos;
}

absl::StatusOr<Position> ParsePosition(std::span<const absl::string_view> fields, char separator) {
  GR_ASSIGN(const double x, ParseNumber(fields[0], separator));
  GR_ASSIGN(const double y, ParseNumber(fields[1], separator));
  return Position{x, y};
}

// `cells_of` says which cells a box in the frame stands for.
absl::StatusOr<Rect> ParseBox(std::span<const absl::string_view> fields,
                              const std::optional<Frame>& frame, char separator,
                              decltype(&Frame::RectAt) cells_of) {
  if (fields.size() != 4) return Invalid("a rectangle is four numbers, X1,Y1,X2,Y2");
  if (frame) {
    GR_ASSIGN(const Position a, ParsePosition(fields.first(2), separator));
    GR_ASSIGN(const Position b, ParsePosition(fields.last(2), separator));
    return ((*frame).*cells_of)(a, b);
  }
  GR_ASSIGN(const Point a, ParsePoint(fields.first(2), frame, separator));
  GR_ASSIGN(const Point b, ParsePoint(fields.last(2), frame, separator));
  return Rect::OfCorners(a, b);
}

}  // namespace

char SeparatorOf(absl::string_view line) {
  constexpr absl::string_view kInOrder = "\t;, ";
  size_t best = kInOrder.size() - 1;
  bool quoted = false;
  for (const char c : absl::StripAsciiWhitespace(line)) {
    quoted ^= c == '"';
    if (!quoted) best = std::min(best, kInOrder.find(c));
  }
  return kInOrder[best];
}

bool FieldSplitter::Split(absl::string_view line, char separator, Fields& fields) {
  fields.clear();
  unquoted_.clear();
  unquoted_.reserve(line.size());  // So that views into it stay good.
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  const auto is_separator = [&](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
  for (size_t at = 0; at <= line.size(); ++at) {
    while (at < line.size() && is_blank(line[at]) && (separator != '\t' || line[at] == ' ')) ++at;
    if (at == line.size() && separator == ' ') break;
    const size_t begin = at;
    if (at == line.size() || line[at] != '"') {
      while (at < line.size() && !is_separator(line[at])) ++at;
      fields.push_back(absl::StripAsciiWhitespace(line.substr(begin, at - begin)));
      continue;
    }
    const size_t kept = unquoted_.size();
    for (++at;; ++at) {
      if (at == line.size()) return false;
      if (line[at] == '"' && (++at == line.size() || line[at] != '"')) break;
      unquoted_.push_back(line[at]);
    }
    for (; at < line.size() && !is_separator(line[at]); ++at) unquoted_.push_back(line[at]);
    fields.push_back(absl::StripAsciiWhitespace(absl::string_view(unquoted_).substr(kept)));
  }
  return true;
}

Fields Words(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r,;\""), absl::SkipEmpty());
}

size_t FindComment(absl::string_view line) {
  const size_t hash = line.find('#');
  if (hash == absl::string_view::npos) return hash;
  // Such a value is capitals that end in ! or ?, or one of the translations of N/A.
  absl::string_view word = line.substr(hash + 1);
  word = word.substr(0, word.find_first_of(" \t,;\""));
  const bool is_error_value =
      word.size() >= 2 && std::ranges::none_of(word, absl::ascii_islower) &&
      (word.back() == '!' || word.back() == '?' || word == "NV" || absl::StartsWith(word, "N/"));
  return is_error_value ? absl::string_view::npos : hash;
}

bool IsComment(absl::string_view line) {
  return FindComment(absl::StripLeadingAsciiWhitespace(line)) == 0;
}

std::string Quoted(absl::string_view text) {
  constexpr size_t kLongest = 60;
  return absl::StrCat("'", absl::Utf8SafeCHexEscape(text.substr(0, kLongest)),
                      text.size() > kLongest ? "...'" : "'");
}

bool StartsLikeNumber(absl::string_view field) {
  const size_t digit = field.find_first_not_of("+-.");
  return digit < field.size() && absl::ascii_isdigit(field[digit]);
}

std::optional<double> ToFloat(absl::string_view field, char separator) {
  std::string with_point;
  if (separator == ';' && absl::StrContains(field, ',')) {
    with_point = std::string(field);
    std::ranges::replace(with_point, ',', '.');
    field = with_point;
  }
  double value = 0;
  return ParseAll(field, value) ? std::optional(value) : std::nullopt;
}

std::optional<double> ToNumber(absl::string_view field, char separator) {
  const std::optional<double> value = ToFloat(field, separator);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

absl::StatusOr<double> ParseNumber(absl::string_view field, char separator) {
  if (separator == ';' && MayHaveThousandsPoint(field)) {
    return Invalid("the point in ", Quoted(field), " may mark thousands or decimals; ",
                   "with semicolons, write no thousands marks, and a decimal comma");
  }
  if (const std::optional<double> value = ToNumber(field, separator)) return *value;
  if (field.empty()) return Invalid("a number is missing");
  const bool has_comma = StartsLikeNumber(field) && field.find_first_of(", ") < field.size();
  return Invalid(Quoted(field), " is not a number",
                 has_comma ? "; use one separator throughout, no thousands marks, and decimal "
                             "commas only with semicolons"
                           : "");
}

absl::StatusOr<int64_t> ParseWhole(absl::string_view field, char separator) {
  if (int64_t whole = 0; ParseAll(field, whole)) return whole;
  GR_ASSIGN(const double value, ParseNumber(field, separator));
  if (value != std::floor(value)) return Invalid(Quoted(field), " is not a whole number");
  if (std::abs(value) > 0x1p53) return Invalid(Quoted(field), " is too big");
  return static_cast<int64_t>(value);
}

absl::StatusOr<int32_t> ParseCoordinate(absl::string_view field, char separator) {
  GR_ASSIGN(const int64_t value, ParseWhole(field, separator));
  if (value < -kMaxCoordinate || value > kMaxCoordinate) {
    return Invalid(Quoted(field), " is beyond the coordinate limit of ±", kMaxCoordinate);
  }
  return static_cast<int32_t>(value);
}

absl::StatusOr<Point> ParsePoint(std::span<const absl::string_view> fields,
                                 const std::optional<Frame>& frame, char separator) {
  if (fields.size() != 2) return Invalid("a point is two numbers, X,Y");
  if (frame) {
    GR_ASSIGN(const Position position, ParsePosition(fields, separator));
    return frame->CellAt(position);
  }
  GR_ASSIGN(const int32_t x, ParseCoordinate(fields[0], separator));
  GR_ASSIGN(const int32_t y, ParseCoordinate(fields[1], separator));
  return Point{x, y};
}

absl::StatusOr<Rect> ParseCover(std::span<const absl::string_view> fields,
                                const std::optional<Frame>& frame) {
  return ParseBox(fields, frame, ',', &Frame::CoverOf);
}

absl::StatusOr<Rect> ParseRect(std::span<const absl::string_view> fields,
                               const std::optional<Frame>& frame, char separator) {
  return ParseBox(fields, frame, separator, &Frame::RectAt);
}

absl::StatusOr<Rect> ParseSize(absl::string_view text) {
  const Fields sides = absl::StrSplit(text, absl::ByAnyChar("xX \t,;\""), absl::SkipEmpty());
  if (sides.size() != 2) return Invalid("a size is a width and a height, such as 100x50");
  GR_ASSIGN(const int64_t width, ParseWhole(sides[0]));
  GR_ASSIGN(const int64_t height, ParseWhole(sides[1]));
  return BoundsOfSize(width, height);
}

absl::StatusOr<Rect> ParseBounds(absl::string_view text) {
  const Fields words = Words(text);
  if (words.size() == 1 && absl::EqualsIgnoreCase(words[0], "open")) return Rect::Open();
  if (words.size() != 4) return Invalid("bounds are X1,Y1,X2,Y2, or the word open");
  return ParseRect(words, std::nullopt);
}

}  // namespace gridreach
