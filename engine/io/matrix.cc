// Matrices of numbers, or of words.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "io/fields.h"
#include "io/readers.h"
#include "io/tiles.h"

namespace gridreach {
namespace {

// Whether the fields are 0, 1, 2... or 1, 2, 3...
bool CountsUp(std::span<const absl::string_view> fields) {
  const size_t base = fields[0] == "1" ? 1 : 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != absl::StrCat(base + i)) return false;
  }
  return true;
}

class MatrixReader {
 public:
  MatrixReader(TileGrid grid, bool numeric) : grid_(std::move(grid)), numeric_(numeric) {}

  absl::Status AddLine(absl::string_view line) {
    if (numeric_ && IsComment(line)) return {};
    if (width_ == 0) separator_ = SeparatorOf(line);
    if (!splitter_.Split(line, separator_, fields_)) return Invalid("a quote is never closed");
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    if (fields_.empty()) return {};
    if (width_ == 0) {
      GR_ASSIGN(const bool is_heading, TakeHeading());
      if (is_heading) return {};
    }
    if (fields_.size() != width_) {
      return Invalid("the row has ", fields_.size(), " values, but the first has ", width_);
    }
    for (const absl::string_view field : std::span(fields_).subspan(labelled_ ? 1 : 0)) {
      if (field.empty()) return Invalid("column ", grid_.column() + 1, " is empty");
      if (numeric_) {
        GR_ASSIGN(const double value, ParseNumber(field, separator_));
        grid_.AddNumber(value);
      } else {
        GR_TRY(grid_.AddTile(field));
      }
    }
    return grid_.EndRow();
  }

  absl::StatusOr<Map> Finish() { return grid_.Finish(); }

 private:
  // Before the first row: returns whether the line is a title or a header. If not, it sets the
  // width.
  absl::StatusOr<bool> TakeHeading() {
    const auto numbers = std::ranges::count_if(fields_, StartsLikeNumber);
    const bool wordy =
        numeric_ && !StartsLikeNumber(fields_[0]) && 2 * numbers < std::ssize(fields_);
    // A data frame's header has an empty corner above the rows' labels.
    if (fields_[0].empty() && (wordy || CountsUp(std::span(fields_).subspan(1)))) {
      labelled_ = true;
      width_ = fields_.size();
      return true;
    }
    if (wordy) return true;
    if (fields_.size() > 3 && CountsUp(fields_)) {
      return Invalid(
          "this line may be a row, or the numbers of the columns; start it with # if it "
          "is those, or write its first value with a decimal point");
    }
    width_ = fields_.size();
    return false;
  }

  TileGrid grid_;
  const bool numeric_;
  char separator_ = ' ';
  size_t width_ = 0;
  bool labelled_ = false;  // Each row starts with its label.
  FieldSplitter splitter_;
  Fields fields_;
};

}  // namespace

absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options) {
  if (options.blocked.empty()) {
    return Invalid(lines.name(), ": say which values are obstacles, such as --blocked 1");
  }
  GR_ASSIGN(TileGrid grid, TileGrid::Make("", "", options));
  const auto is_number = [](const std::string& value) { return ToNumber(value).has_value(); };
  MatrixReader reader(std::move(grid), std::ranges::all_of(options.blocked, is_number));
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) return At(lines.name(), reader.Finish());
    if (const absl::Status added = reader.AddLine(line); !added.ok())
      return At(lines.Place(), added);
  }
}

}  // namespace gridreach
