// From a line to fields, and from a field to a number.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/frame.h"
#include "gridreach/geometry.h"

namespace gridreach {

using Fields = std::vector<absl::string_view>;

// The first of tab, semicolon and comma that the line has outside quotes; or a space, which stands
// for any run of blanks.
char SeparatorOf(absl::string_view line);

// Splits lines into trimmed, unquoted fields, which last as long as the line and until the next
// call.
class FieldSplitter {
 public:
  // False if the line ends inside quotes.
  bool Split(absl::string_view line, char separator, Fields& fields);

 private:
  std::string unquoted_;
};

// Splits at blanks, commas and semicolons alike, and drops quotes: for flags and keyword lines.
Fields Words(absl::string_view text);

// Where the line's comment starts, or npos. A spreadsheet's error value, such as #N/A, starts none.
size_t FindComment(absl::string_view line);
// Whether the line is nothing but a comment.
bool IsComment(absl::string_view line);

// A user's text, fit for a message: in quotes, short, and without control characters.
std::string Quoted(absl::string_view text);

bool StartsLikeNumber(absl::string_view field);

// With semicolons as the separator, a comma is a decimal point. Reads "nan" and "inf" too.
std::optional<double> ToFloat(absl::string_view field, char separator = ',');
// The same, but these give only finite numbers.
std::optional<double> ToNumber(absl::string_view field, char separator = ',');
absl::StatusOr<double> ParseNumber(absl::string_view field, char separator = ',');
// Accepts "3", "3.0" and "3e0", and not "3.5".
absl::StatusOr<int64_t> ParseWhole(absl::string_view field, char separator = ',');
absl::StatusOr<int32_t> ParseCoordinate(absl::string_view field, char separator = ',');

// From two fields, which are in the frame's units if there is one.
absl::StatusOr<Point> ParsePoint(std::span<const absl::string_view> fields,
                                 const std::optional<Frame>& frame, char separator = ',');
// From four fields: two corners, in any order.
absl::StatusOr<Rect> ParseRect(std::span<const absl::string_view> fields,
                               const std::optional<Frame>& frame, char separator = ',');
// The least rectangle that covers the same. On a map with a yaw, a box is not itself one.
absl::StatusOr<Rect> ParseCover(std::span<const absl::string_view> fields,
                                const std::optional<Frame>& frame);

// "WxH" or "W H".
absl::StatusOr<Rect> ParseSize(absl::string_view text);
// "X1,Y1,X2,Y2" or "open".
absl::StatusOr<Rect> ParseBounds(absl::string_view text);

}  // namespace gridreach
