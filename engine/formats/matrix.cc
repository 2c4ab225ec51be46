// Matrices of numbers, or of words.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "formats/readers.h"
#include "formats/tiles.h"
#include "text/fields.h"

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

bool IsNan(absl::string_view field) { return absl::EqualsIgnoreCase(field, "nan"); }
bool IsNumber(const std::string& value) { return ToNumber(value).has_value(); }

class MatrixReader {
 public:
  MatrixReader(TileGrid grid, const std::vector<std::string>& blocked)
      : grid_(std::move(grid)),
        blocked_(blocked),
        numeric_(std::ranges::any_of(blocked, IsNumber)) {}

  absl::Status AddLine(absl::string_view line) {
    if (numeric_ && IsComment(line)) return {};
    if (width_ == 0) separator_ = SeparatorOf(line);
    if (!splitter_.Split(line, separator_, fields_)) return Invalid("a quote is never closed");
    const bool has_separators = fields_.size() > 1;
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    if (fields_.empty()) {
      // Among words, as in a level drawn in a spreadsheet, it may stand for floor.
      after_empty_cells_ |= has_separators && !numeric_ && grid_.rows() > 0;
      return {};
    }
    if (width_ == 0) {
      GR_ASSIGN(const bool is_heading, TakeHeading());
      if (is_heading) return {};
    }
    return AddRow();
  }

  absl::StatusOr<Map> Finish() {
    const auto stray = std::ranges::find_if(blocked_, [](const std::string& value) {
      return !IsNumber(value) && std::ranges::any_of(value, absl::ascii_isdigit);
    });
    if (stray != blocked_.end() && !has_words_) {
      return Invalid(Quoted(*stray),
                     " matches nothing in a matrix of numbers; list each value, as ",
                     "in `blocked=1,2,3`, or list the free ones and add `invert`");
    }
    return grid_.Finish();
  }

 private:
  absl::Status AddRow() {
    const auto values = std::span(fields_).subspan(labelled_ ? 1 : 0);
    if (after_empty_cells_ || std::ranges::count(values, "") > 0) {
      return Invalid("this row, or the one above, has empty cells; give each a value, such as 0");
    }
    if (fields_.size() != width_) {
      return Invalid("the row has ", fields_.size(), " values, but the first has ", width_);
    }
    if (width_ == doubtful_title_width_) {
      return Invalid("a line above may be a title or a damaged row; start it with #, or mend it");
    }
    for (const absl::string_view field : values) {
      std::optional<double> number;
      if (numeric_ && (StartsLikeNumber(field) || !grid_.Knows(field))) {
        GR_ASSIGN(number, ParseNumber(field, separator_));
      } else {
        number = ToNumber(field, separator_);
      }
      has_words_ |= !number;
      grid_.AddValue(field, number);
    }
    return grid_.EndRow();
  }

  // Before the first row: returns whether the line is a title or a header. If not, it sets the
  // width.
  absl::StatusOr<bool> TakeHeading() {
    const auto is_value = [&](absl::string_view field) {
      return StartsLikeNumber(field) || IsNan(field) || grid_.Knows(field);
    };
    const auto values = std::ranges::count_if(fields_, is_value);
    const bool wordy = numeric_ && !is_value(fields_[0]) && 2 * values < std::ssize(fields_);
    // A data frame's header has an empty corner above the rows' labels.
    if (fields_[0].empty() && (wordy || CountsUp(std::span(fields_).subspan(1)))) {
      labelled_ = true;
      width_ = fields_.size();
      return true;
    }
    if (wordy && values > 0) doubtful_title_width_ = fields_.size();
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
  const std::vector<std::string>& blocked_;
  const bool numeric_;  // A word is then an error, unless an option names it.
  bool has_words_ = false;
  bool after_empty_cells_ = false;
  size_t doubtful_title_width_ = 0;
  char separator_ = ' ';
  size_t width_ = 0;
  bool labelled_ = false;  // Each row starts with its label.
  FieldSplitter splitter_;
  Fields fields_;
};

}  // namespace

absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options) {
  if (options.blocked.empty()) {
    return Invalid(lines.name(), ": say which values are obstacles, such as `blocked=1`");
  }
  GR_ASSIGN(TileGrid grid, TileGrid::Make("", "", options));
  MatrixReader reader(std::move(grid), options.blocked);
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) return At(lines.name(), reader.Finish());
    if (const absl::Status added = reader.AddLine(line); !added.ok())
      return At(lines.Location(), added);
  }
}

}  // namespace gridreach
