// Matrices of numbers, or of words.

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "formats/numbers.h"
#include "formats/readers.h"
#include "text/table.h"

namespace gridreach {
namespace {

// Whether the fields are `prefix` and 0, 1, 2... or 1, 2, 3...
bool CountsUp(std::span<const absl::string_view> fields, absl::string_view prefix = "") {
  const size_t base = fields[0] == absl::StrCat(prefix, 1) ? 1 : 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != absl::StrCat(prefix, base + i)) return false;
  }
  return true;
}

// Such as R's V1, V2, V3.
bool AreNumberedNames(std::span<const absl::string_view> fields) {
  return fields.size() > 1 && !fields[0].empty() &&
         CountsUp(fields, fields[0].substr(0, fields[0].size() - 1));
}

bool AreDistinct(const Fields& fields) {
  return absl::flat_hash_set<absl::string_view>(fields.begin(), fields.end()).size() ==
         fields.size();
}

// A matrix is of numbers if `blocked` names one, or else if the last value in `start` that no
// option names is one. The first column does not count, as it may hold labels.
bool IsOfNumbers(absl::string_view start, const ReadOptions& options, const Palette& palette) {
  const auto is_number = [](const std::string& value) { return ToValue(value).has_value(); };
  if (options.costs_are_values || std::ranges::any_of(options.blocked, is_number)) return true;
  FieldSplitter splitter;
  Fields fields;
  while (!start.empty()) {
    start.remove_suffix(1);
    const absl::string_view line = start.substr(start.rfind('\n') + 1);
    start.remove_suffix(line.size());
    const char separator = SeparatorOf(line);
    if (IsComment(line) && !palette.Names("#")) continue;
    splitter.Split(line, separator, fields);
    for (; fields.size() > 1; fields.pop_back()) {
      const absl::string_view last = fields.back();
      if (!last.empty() && !palette.Names(last)) return ToValue(last, separator).has_value();
    }
  }
  return false;
}

class MatrixReader {
 public:
  MatrixReader(Palette& palette, bool of_numbers, bool invert)
      : palette_(palette), of_numbers_(of_numbers), invert_(invert) {}

  bool has_rows() const { return grid_.rows() > 0; }

  absl::Status AddLine(absl::string_view line) {
    if (IsRowOfDigits(line)) return AddDigits(line);
    if (width_ == 0) separator_ = SeparatorOf(line);
    const bool closed = splitter_.Split(line, separator_, fields_);
    const bool has_separators = fields_.size() > 1;
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    if (of_numbers_ && IsComment(line) && !palette_.Names("#")) return CheckComment();
    if (!closed) return Invalid("a quote is never closed");
    if (fields_.empty()) {
      // Among words, as in a level drawn in a spreadsheet, it may stand for floor.
      after_empty_cells_ |= has_separators && !of_numbers_ && has_rows();
      return absl::OkStatus();
    }
    if (width_ == 0) {
      if (TakeHeading()) return absl::OkStatus();
      GR_TRY(SettleColumns(line));
    }
    return AddFields();
  }

  absl::StatusOr<Map> Finish() {
    if (!unrepeated_first_row_.empty() && grid_.rows() > 1) {
      return Invalid("the first line may be a header, since its words occur nowhere else; remove ",
                     "it, or give one of its words a cost with `costs`");
    }
    // 0, 1 is an everyday column of a map, but 1, 2 and 0, 1, 2 are not.
    if (next_label_.value_or(0) > 2) {
      return Invalid("the first column counts up, so it may hold the rows' labels; if so, start ",
                     "the header with an empty field, and if not, start it with #");
    }
    GR_TRY(palette_.Finish());
    return grid_.Finish();
  }

 private:
  // The last title or header.
  struct Heading {
    size_t width = 0;
    char separator = ' ';
    bool numbered = false;
  };

  bool IsValue(absl::string_view field) const {
    return StartsLikeNumber(field) || ToValue(field) || palette_.Names(field);
  }

  // "#,0,0" is more likely a row with a wall in it.
  absl::Status CheckComment() {
    const auto is_cell = [&](absl::string_view field) { return field == "#" || IsValue(field); };
    if (fields_.size() < 2 || fields_[0] != "#" || !std::ranges::all_of(fields_, is_cell)) {
      return absl::OkStatus();
    }
    doubtful_widths_.insert(fields_.size());
    if (fields_.size() != width_) return absl::OkStatus();
    return Invalid("this may be a comment, or a row that starts with a wall; add # to `blocked`, ",
                   "or remove the line");
  }

  // Before the first row: takes the line if it is a title or a header.
  bool TakeHeading() {
    const auto values = std::ranges::count_if(fields_, [&](auto field) { return IsValue(field); });
    const bool wordy = of_numbers_ && !IsValue(fields_[0]) && 2 * values < std::ssize(fields_);
    // A data frame's header has an empty corner above the rows' labels.
    const auto names = std::span(fields_).subspan(1);
    if (fields_[0].empty() && (wordy || CountsUp(names) || AreNumberedNames(names))) {
      labelled_ = true;
      width_ = fields_.size();
      return true;
    }
    if (!wordy) return false;
    heading_ = {fields_.size(), separator_, AreNumberedNames(fields_)};
    // Names differ from each other. With `invert`, a word that no option names would be a wall.
    if (values > 0 || !AreDistinct(fields_) || (invert_ && !heading_.numbered)) {
      doubtful_widths_.insert(fields_.size());
    }
    return true;
  }

  // At the first row: sets the width, and what Finish must check.
  absl::Status SettleColumns(absl::string_view line) {
    width_ = fields_.size();
    if (width_ > 3 && CountsUp(fields_)) {
      return Invalid(
          "this line may be a row, or the numbers of the columns; start it with # if it "
          "is those, or write its first value with a decimal point");
    }
    // R's write.table leaves the corner out, and quotes the labels unless it is told not to.
    const bool under_header = heading_.separator == separator_ && heading_.width > 0;
    const bool one_short = under_header && heading_.width + 1 == width_;
    labelled_ = one_short && (heading_.numbered || (line.front() == '"' && line.back() != '"'));
    const bool may_name_labels = under_header && heading_.width == width_ && !heading_.numbered;
    if (!labelled_ && (one_short || may_name_labels)) next_label_ = fields_[0] == "0" ? 0 : 1;

    const auto is_named = [&](absl::string_view field) { return palette_.Names(field); };
    if (!of_numbers_ && AreDistinct(fields_) && std::ranges::none_of(fields_, is_named) &&
        (width_ > 2 || AreNumberedNames(fields_))) {
      for (const absl::string_view field : fields_) unrepeated_first_row_.emplace(field);
    }
    return absl::OkStatus();
  }

  absl::Status AddFields() {
    const auto values = std::span(fields_).subspan(labelled_ ? 1 : 0);
    if (after_empty_cells_ || std::ranges::count(values, "") > 0) {
      return Invalid("this row, or the one above, has empty cells; give each a value, such as 0");
    }
    if (fields_.size() != width_) {
      return Invalid("the row has ", fields_.size(), " values, but the first has ", width_);
    }
    if (doubtful_widths_.contains(width_)) {
      return Invalid("a line above may be a title or a damaged row; remove it, or mend it");
    }
    for (const absl::string_view field : values) GR_TRY(AddField(field));
    return EndRow(fields_[0]);
  }

  absl::Status AddField(absl::string_view field) {
    if (has_rows() && unrepeated_first_row_.contains(field)) unrepeated_first_row_.clear();
    const std::optional<double> number = ToValue(field, separator_);
    // ParseNumber says what is wrong, and knows which points may mark thousands.
    const bool suspect = number ? separator_ == ';' && StartsLikeNumber(field)
                                : field != "#" && !palette_.Names(field);
    if (of_numbers_ && suspect) {
      const absl::Status error = ParseNumber(field, separator_).status();
      if (!error.ok() && !number && !StartsLikeNumber(field)) {
        return grid_.AtColumn(Invalid(error.message(), "; `blocked` or `costs` may name it"));
      }
      if (!error.ok()) return grid_.AtColumn(error);
    }
    if (number) return cache_.Add(*number, grid_);
    const absl::StatusOr<double> meaning = palette_.OfWord(field);
    if (!meaning.ok()) return grid_.AtColumn(meaning.status());
    grid_.Add(*meaning);
    return absl::OkStatus();
  }

  // Most big matrices are of single digits, which need no splitting. Fills digits_.
  bool IsRowOfDigits(absl::string_view line) {
    if (!has_rows() || !of_numbers_ || labelled_ || line.size() != 2 * width_ - 1) return false;
    digits_.resize(width_);
    uint8_t* const digits = digits_.data();
    const char separator = separator_;
    const size_t last = width_ - 1;
    digits[last] = line.back() - '0';
    uint8_t highest = digits[last];
    uint8_t strays = 0;
    for (size_t i = 0; i < last; ++i) {
      const auto digit = static_cast<uint8_t>(line.data()[2 * i] - '0');
      digits[i] = digit;
      highest = std::max(highest, digit);
      strays |= line.data()[2 * i + 1] ^ separator;
    }
    return highest <= 9 && strays == 0;
  }

  absl::Status AddDigits(absl::string_view line) {
    GR_TRY(grid_.AddBytes(digits_, [&](uint8_t digit) { return palette_.OfNumber(digit); }));
    return EndRow(line.substr(0, 1));
  }

  absl::Status EndRow(absl::string_view first_field) {
    if (next_label_ && first_field != absl::StrCat((*next_label_)++)) next_label_.reset();
    return grid_.EndRow();
  }

  Palette& palette_;
  const bool of_numbers_;  // A word is then an error, unless an option names it.
  const bool invert_;
  NumberCache cache_{palette_};
  GridBuilder grid_{palette_.has_costs()};

  char separator_ = ' ';
  size_t width_ = 0;
  bool labelled_ = false;  // Each row starts with its label.
  Heading heading_;

  // Doubts that later rows settle.
  bool after_empty_cells_ = false;
  absl::flat_hash_set<size_t> doubtful_widths_;  // Of lines passed over that may have been rows.
  absl::flat_hash_set<std::string> unrepeated_first_row_;
  std::optional<int64_t> next_label_;  // While the first column counts up, under a header.

  FieldSplitter splitter_;
  Fields fields_;
  std::vector<uint8_t> digits_;
};

}  // namespace

absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options) {
  GR_ASSIGN(Palette palette, At(lines.name(), Palette::Make(options, {.needs_blocked = true})));
  GR_ASSIGN(const absl::string_view start, lines.Peek());
  MatrixReader reader(palette, IsOfNumbers(start, options, palette), options.invert);
  std::string heading;
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) return At(lines.name(), reader.Finish());
    if (!reader.has_rows() && !IsComment(line)) {
      heading = std::string(line);
      GR_TRY(JoinQuotedLines(lines, heading));
      line = heading;
    }
    if (const absl::Status added = reader.AddLine(line); !added.ok()) {
      return At(lines.Location(), added);
    }
  }
}

}  // namespace gridreach
