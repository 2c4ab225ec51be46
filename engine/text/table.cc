#include "text/table.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gridreach/limits.h"

namespace gridreach {
namespace {

// How many lines, other than empty ones and comments, may come before the header.
constexpr size_t kMostTitleLines = 50;

// "From X (m)" becomes "fromx".
std::string Simplify(absl::string_view name) {
  std::string simple;
  for (const char c : name.substr(0, name.find_first_of("([", 1))) {
    if (!absl::ascii_ispunct(c) && !absl::ascii_isspace(c)) simple += absl::ascii_tolower(c);
  }
  return simple;
}

bool IsCalled(absl::string_view simple, absl::string_view choices) {
  const Fields names = absl::StrSplit(choices, '|');
  return std::ranges::find(names, simple) != names.end();
}

// Includes what pandas calls an index column that has been saved and loaded again.
bool IsIndexColumn(absl::string_view name) {
  const std::string simple = Simplify(name);
  return IsCalled(simple, "|id|index|idx|no|fid|objectid") || absl::StartsWith(simple, "unnamed") ||
         absl::EndsWithIgnoreCase(name, "_id") || absl::EndsWithIgnoreCase(name, " id");
}

// A number, with or without a unit, a time, or a yes or no: "5", "5 km", "$5", "00:05", "PT5M".
// A date is none.
bool IsQuantity(absl::string_view field) {
  if (IsCalled(absl::AsciiStrToLower(field), "true|false|yes|no|t|f|y|n|inf")) return true;
  absl::ConsumePrefix(&field, "PT");
  const auto* const first = std::ranges::find_if(field, absl::ascii_isalnum);
  if (first == field.end() || !absl::ascii_isdigit(*first)) return false;
  field.remove_prefix(first - field.begin());
  return std::ranges::count(field, '-') < 2 && std::ranges::count(field, '/') < 2 &&
         std::ranges::count(field, '.') < 2;
}

bool IsEmptyRow(absl::string_view text) {
  return text.find_first_not_of(" \t,;\"") == absl::string_view::npos;
}

// What a spreadsheet makes of a comment: it puts the whole line in quotes.
bool IsQuotedComment(absl::string_view text) {
  return absl::StartsWith(text, "\"# ") && IsEmptyRow(text.substr(text.rfind('"'))) &&
         text.find_first_of('"', 1) == text.rfind('"');
}

absl::string_view WithoutEndComment(absl::string_view text) {
  return text.substr(0, FindComment(text));
}

// For a line with no header under it. One like "r,c" may be a header that is not known.
bool IsSurelyTitle(absl::string_view text) {
  const Fields words = Words(text);
  const bool like_header =
      SeparatorOf(text) != ' ' && words.size() > 1 &&
      std::cmp_less_equal(words.size(), 1 + std::ranges::count(text, SeparatorOf(text)));
  return !like_header && !words.empty() && !StartsLikeNumber(words[0]) &&
         2 * std::ranges::count_if(words, StartsLikeNumber) < std::ssize(words);
}

// The place of each of the layout's names, or fewer places if one is missing.
std::vector<size_t> FindColumns(const std::vector<std::string>& simple, const Layout& layout) {
  std::vector<size_t> columns;
  for (const std::string& choices : layout) {
    const auto at =
        std::ranges::find_if(simple, [&](auto& name) { return IsCalled(name, choices); });
    if (at == simple.end()) break;
    columns.push_back(at - simple.begin());
  }
  return columns;
}

}  // namespace

absl::Status JoinQuotedLines(LineReader& lines, std::string& line) {
  FieldSplitter splitter;
  Fields fields;
  const auto is_closed = [&](const std::string& text) {
    return splitter.Split(text, SeparatorOf(text), fields);
  };
  if (!absl::StrContains(line, '"') || is_closed(line)) return absl::OkStatus();
  GR_ASSIGN(const absl::string_view rest, lines.Peek());
  size_t taken = 0;
  for (int64_t count = 1; std::cmp_less(count, kMostTitleLines) && taken < rest.size(); ++count) {
    taken = rest.find('\n', taken) + 1;
    std::string joined = absl::StrCat(line, "\n", rest.substr(0, taken - 1));
    if (!is_closed(joined)) continue;
    line = std::move(joined);
    lines.Skip(taken, count);
    break;
  }
  return absl::OkStatus();
}

Layout LayoutOf(const std::vector<std::string>& names) {
  Layout layout(names.size());
  std::ranges::transform(names, layout.begin(), Simplify);
  return layout;
}

bool IsLayout(const std::vector<std::string>& names, const Layout& layout) {
  return names.size() == layout.size() &&
         FindColumns(LayoutOf(names), layout).size() == layout.size();
}

absl::StatusOr<Table> Table::Open(LineReader lines, Schema schema) {
  GR_TRY(lines.CheckNotBlank());
  Table table(std::move(lines), std::move(schema));
  GR_TRY(table.FindHeader());
  return table;
}

absl::StatusOr<bool> Table::IsKeywordLine(absl::string_view text) const {
  if (!schema_.keyword_line) return false;
  absl::StatusOr<bool> taken = schema_.keyword_line(WithoutEndComment(text));
  return taken.ok() ? taken : At(Location(), taken.status());
}

absl::Status Table::FindHeader() {
  std::vector<Line> comments;  // The last few above the first row.
  std::vector<Line> doubtful;  // The first few that would be rows, if there is no header.
  bool has_keyword = false;
  for (absl::string_view text; pending_.size() < kMostTitleLines;) {
    GR_ASSIGN(const bool more, lines_.Next(text));
    if (!more) break;
    line_number_ = lines_.line_number();
    has_remarks_ |= absl::StrContains(text, '#');
    if (IsEmptyRow(text) || IsQuotedComment(text)) continue;
    if (line_number_ == 1 && absl::StartsWith(text, "sep=")) continue;  // Excel's hint.
    Line line = {std::string(text), line_number_};
    if (IsComment(text)) {
      if (doubtful.size() < kMostTitleLines && MayBeRow(text, SeparatorOf(text))) {
        doubtful.push_back(line);
      }
      if (!pending_.empty()) continue;
      if (comments.size() == kMostTitleLines) comments.erase(comments.begin());
      comments.push_back({line.text.substr(line.text.find('#') + 1), line.number});
      continue;
    }
    GR_ASSIGN(const bool keyword, IsKeywordLine(text));
    if (keyword) {
      has_keyword = true;
      const auto is_title = [](const Line& above) { return IsSurelyTitle(above.text); };
      has_remarks_ |= std::erase_if(pending_, is_title) > 0;
      continue;
    }
    GR_TRY(JoinQuotedLines(lines_, line.text));
    GR_ASSIGN(const absl::string_view rest, lines_.Peek());
    GR_ASSIGN(const bool header, TryHeader(line.text, rest.substr(0, rest.find('\n'))));
    if (header) return DropTitles();
    pending_.push_back(std::move(line));
  }
  has_only_comments_ = pending_.empty() && !has_keyword && !comments.empty();
  return SettleWithoutHeader(comments, doubtful);
}

absl::Status Table::SettleWithoutHeader(const std::vector<Line>& comments,
                                        const std::vector<Line>& doubtful) {
  if (pending_.empty()) {
    return doubtful.empty() ? absl::OkStatus() : RowOrCommentError(doubtful[0].number);
  }
  const Line& first_row = pending_.front();
  int64_t header_line = 0;
  for (auto comment = comments.rbegin(); comment != comments.rend() && !layout_; ++comment) {
    GR_ASSIGN(const bool is_header, TryCommentAsHeader(*comment, first_row));
    if (is_header) header_line = comment->number;
  }
  line_number_ = first_row.number;
  if (!layout_ && schema_.widths.empty()) return Error("no header has the columns of `columns`");
  separator_ = SeparatorOf(schema_.numeric ? WithoutEndComment(first_row.text) : first_row.text);
  for (const auto& [text, number] : doubtful) {
    if (number > header_line && MayBeRow(text, separator_)) return RowOrCommentError(number);
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Table::TryHeader(absl::string_view text, absl::string_view next) {
  const char separator = SeparatorOf(text);
  if (!splitter_.Split(text, separator, fields_)) return false;
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  const std::vector<std::string> names(fields_.begin(), fields_.end());
  const std::vector<std::string> simple = LayoutOf(names);
  for (size_t i = 0; i < schema_.layouts.size(); ++i) {
    const Layout& layout = schema_.layouts[i];
    std::vector<size_t> columns = FindColumns(simple, layout);
    if (columns.size() < layout.size()) continue;
    // A title may well have such words in it, as in "Roads from here to there"; its next line
    // tells.
    if (separator == ' ' && names.size() > layout.size() &&
        (SeparatorOf(next) != ' ' || Words(next).size() < names.size())) {
      return false;
    }
    const bool is_strict = schema_.strict && !(i == 0 && schema_.has_named_layout);
    extras_.clear();
    for (size_t column = 0; column < names.size(); ++column) {
      if (std::ranges::find(columns, column) != columns.end()) continue;
      if (std::ranges::any_of(columns, [&](size_t c) { return simple[c] == simple[column]; })) {
        return Error("the header has the column ", Quoted(names[column]), " twice");
      }
      // A column with no name is an index only in front.
      const bool is_index = IsIndexColumn(names[column]) && (column < 2 || !simple[column].empty());
      const bool is_label = std::ranges::any_of(schema_.labels, [&](const std::string& label) {
        return FindColumns(simple, {label}) == std::vector{column};
      });
      if (is_strict && !is_index && !is_label) extras_.push_back({column});
    }
    separator_ = separator;
    layout_ = i;
    header_ = names;
    columns_ = std::move(columns);
    label_columns_.clear();
    for (const std::string& label : schema_.labels) {
      const std::vector<size_t> found = FindColumns(simple, {label});
      label_columns_.push_back(found.empty() ? std::nullopt : std::optional(found[0]));
    }
    return true;
  }
  return false;
}

// NumPy writes its header as a comment. "# y,x" must not be read as x,y.
absl::StatusOr<bool> Table::TryCommentAsHeader(const Line& comment, const Line& first_row) {
  const auto count = [&](absl::string_view text) {
    splitter_.Split(text, SeparatorOf(text), fields_);
    return fields_.size();
  };
  const size_t width = count(comment.text);
  const std::vector<std::string> names(fields_.begin(), fields_.end());
  const bool only_names = std::ranges::any_of(
      schema_.layouts, [&](const Layout& layout) { return IsLayout(names, layout); });
  if (!only_names && width != count(WithoutEndComment(first_row.text))) return false;
  line_number_ = comment.number;
  GR_TRY(TryHeader(comment.text, first_row.text).status());
  if (!layout_) return false;
  // One that only says what no header would mean is left a comment, so that widths may still vary.
  const auto same_width = [&](const Layout& layout) { return layout.size() == width; };
  const bool is_usual = std::cmp_equal(
      *layout_, std::ranges::find_if(schema_.layouts, same_width) - schema_.layouts.begin());
  if (is_usual && !schema_.widths.empty() && std::ranges::is_sorted(columns_)) {
    layout_.reset();
    header_.clear();
    columns_.clear();
  }
  return true;
}

// The lines above the header are titles, unless one could be a row.
absl::Status Table::DropTitles() {
  for (const Line& line : pending_) {
    splitter_.Split(line.text, schema_.numeric ? SeparatorOf(line.text) : separator_, fields_);
    std::erase(fields_, "");
    const bool like_row =
        schema_.numeric ? fields_.size() >= 2 && std::ranges::all_of(fields_, StartsLikeNumber)
                        : fields_.size() == header_.size() &&
                              (columns_.size() < 3 || StartsLikeNumber(fields_[columns_[2]]));
    if (like_row) {
      return Invalid(lines_.Location(line.number), ": this looks like a row, but the header comes ",
                     "later, in line ", line_number_, "; move it, or start it with #");
    }
  }
  pending_.clear();
  return absl::OkStatus();
}

bool Table::AllowsWidth(size_t width) const {
  return layout_ ? columns_.size() == width : std::ranges::count(schema_.widths, width) > 0;
}

bool Table::IsPlain() const {
  return pending_.empty() && header_.size() == columns_.size() && indent_.value_or(0) == 0;
}

absl::StatusOr<bool> Table::NextLine(absl::string_view& text) {
  if (pending_.empty()) {
    GR_ASSIGN(const bool more, lines_.Next(text));
    line_number_ = lines_.line_number();
    return more;
  }
  line_number_ = pending_.front().number;
  text = record_ = std::move(pending_.front().text);
  pending_.pop_front();
  return true;
}

// A quoted field may run over several lines.
absl::Status Table::SplitRecord(absl::string_view text) {
  if (splitter_.Split(text, separator_, fields_)) return absl::OkStatus();
  const int64_t first_line = line_number_;
  std::string whole(text);
  for (bool open = true; open;) {
    GR_ASSIGN(const bool more, NextLine(text));
    line_number_ = first_line;
    if (!more || std::ssize(whole) > kMaxLineBytes) return Error("a quote is never closed");
    absl::StrAppend(&whole, "\n", text);
    open = std::ranges::count(text, '"') % 2 == 0;
  }
  record_ = std::move(whole);
  if (!splitter_.Split(record_, separator_, fields_)) return Error("a quote is never closed");
  return absl::OkStatus();
}

// "#f00,5,7" under "colour,x,y" may be a comment or a row, and so may the edge "#1,B,1".
bool Table::MayBeRow(absl::string_view comment, char separator) {
  const bool first_is_number = schema_.numeric && (!layout_ || std::ranges::count(columns_, 0) > 0);
  const size_t after_marks = comment.find_first_not_of('#', comment.find('#'));
  if (first_is_number || after_marks == absl::string_view::npos || comment[after_marks] == ' ') {
    return false;
  }
  splitter_.Split(comment, separator, fields_);
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  const auto holds_number = [&](size_t column) {
    return column < fields_.size() && StartsLikeNumber(fields_[column]);
  };
  // Of the columns of edges, the first two are names.
  if (!layout_) return AllowsWidth(fields_.size()) && (fields_.size() == 2 || holds_number(2));
  return fields_.size() <= header_.size() && fields_.size() > std::ranges::max(columns_) &&
         std::ranges::all_of(std::span(columns_).subspan(schema_.numeric ? 0 : 2), holds_number);
}

absl::Status Table::RowOrCommentError(int64_t line) const {
  return Invalid(lines_.Location(line), ": this may be a row or a comment; put its first field in ",
                 "quotes, or a space after #");
}

absl::StatusOr<bool> Table::Next() {
  for (absl::string_view text;;) {
    GR_ASSIGN(const bool more, NextLine(text));
    if (!more) {
      GR_TRY(CheckExtras());
      return false;
    }
    has_remarks_ |= absl::StrContains(text, '#');
    if (IsEmptyRow(text) || IsQuotedComment(text)) continue;
    if (IsComment(text)) {
      if (MayBeRow(text, separator_)) return RowOrCommentError(line_number_);
      continue;
    }
    // Under a header that starts with a text column, "size" may be a name.
    if (!layout_ || std::ranges::count(columns_, 0) > 0) {
      GR_ASSIGN(const bool keyword, IsKeywordLine(text));
      if (keyword) continue;
    }
    const bool only_numbers = schema_.numeric && header_.size() == columns_.size();
    GR_TRY(SplitRecord(only_numbers ? WithoutEndComment(text) : text));
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    // Files that were joined end to end repeat their header.
    if (layout_ && std::ranges::equal(fields_, header_)) continue;
    GR_TRY(layout_ ? SelectByHeader() : SelectByPlace());
    return true;
  }
}

absl::Status Table::SelectByHeader() {
  if (fields_.size() > header_.size()) {
    return Error("the row has ", fields_.size(), " fields, but the header names ", header_.size());
  }
  fields_.resize(header_.size());
  row_.clear();
  for (const size_t column : columns_) {
    if (fields_[column].empty()) {
      return Error("the row has nothing under ", Quoted(header_[column]),
                   "; are its fields split as the header's are?");
    }
    row_.push_back(fields_[column]);
  }
  for (Extra& extra : extras_) {
    const absl::string_view field = fields_[extra.column];
    if (IsCalled(absl::AsciiStrToLower(field), "|nan|na|n/a|#n/a|null|none|-")) continue;
    const bool is_number = IsQuantity(field);
    extra.numbers_over_text += is_number ? 1 : -1;
    if (is_number && extra.first_number_line == 0) extra.first_number_line = line_number_;
  }
  return absl::OkStatus();
}

absl::Status Table::SelectByPlace() {
  const auto first = std::ranges::find_if_not(fields_, &absl::string_view::empty);
  const size_t indent = first - fields_.begin();
  const bool is_first_row = !indent_;
  if (is_first_row) indent_ = indent;
  row_.assign(first, fields_.end());
  if (indent != indent_ || std::ranges::count(row_, "") > 0) return Error("a field is empty");
  if (schema_.numeric && is_first_row && !std::ranges::all_of(row_, StartsLikeNumber)) {
    return Error(Quoted(absl::StrJoin(row_, std::string(1, separator_))),
                 " is neither a row of numbers nor a known header; ", schema_.advice);
  }
  if (!AllowsWidth(row_.size())) {
    return Error("the row has ", row_.size(), row_.size() == 1 ? " field" : " fields", ", not ",
                 absl::StrJoin(schema_.widths, " or "),
                 is_first_row ? "" : " split as the first row's are", "; ", schema_.advice);
  }
  return absl::OkStatus();
}

absl::Status Table::CheckExtras() const {
  for (const Extra& extra : extras_) {
    if (extra.numbers_over_text < 0 || extra.first_number_line == 0) continue;
    const auto name = [&](std::string* out, size_t column) { *out += header_[column]; };
    const std::string cure = schema_.takes_columns
                                 ? absl::StrCat("to ignore it, name the columns to read: `columns=",
                                                absl::StrJoin(columns_, ",", name), "`")
                                 : absl::StrCat("remove it, as ", schema_.advice);
    return Invalid(lines_.Location(extra.first_number_line), ": the column ",
                   Quoted(header_[extra.column]),
                   " holds values that may change what a row means; ", cure);
  }
  return absl::OkStatus();
}

}  // namespace gridreach
