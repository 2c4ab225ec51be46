// The one reader of rows, for obstacle lists, zones, points, queries and edges. It knows about
// separators, quotes, comments, titles, headers and extra columns, so that they do not.

#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "text/fields.h"
#include "text/lines.h"

namespace gridreach {

// Column names, in the order wanted. A name may list others that mean the same: "width|w". They
// match in any case, ignoring punctuation and a unit in brackets.
using Layout = std::vector<std::string>;

struct Schema {
  std::vector<Layout> layouts;  // A header has the first of these whose names it has all of.
  Layout labels;                // Columns of text that a header may have besides, such as a name.
  std::vector<size_t> widths;   // The numbers of fields that a row may have, without a header.
  bool numeric = true;          // Whether every wanted column holds numbers.
  // Whether a column of numbers that is not wanted is an error, as it may change the meaning.
  bool strict = false;
  bool has_named_layout = false;  // The user named the first layout, so it is never strict.
  bool takes_columns = true;      // Whether `columns` is a way past that error.
  std::string advice;             // Ends the message for a row that makes no sense.
  // Takes a line that is no row, such as "size 9 9", and returns whether it was one.
  std::function<absl::StatusOr<bool>(absl::string_view)> keyword_line;
};

class Table {
 public:
  // Reads as far as the header, if there is one. A file of nothing but blanks is an error.
  static absl::StatusOr<Table> Open(LineReader lines, Schema schema);

  // Moves to the next row. False at the end of the file.
  absl::StatusOr<bool> Next();
  // The wanted fields, in the order of the layout.
  const Fields& row() const { return row_; }
  // Whether the header has the schema's label of this place, and the row's text under it.
  bool has_label(size_t place) const { return !label_columns_.empty() && label_columns_[place]; }
  absl::string_view label(size_t place) const { return fields_[label_columns_[place].value_or(0)]; }
  int64_t line_number() const { return line_number_; }
  std::string Location() const { return lines_.Location(line_number_); }

  // The place in the schema of the header's layout, if there is a header.
  const std::optional<size_t>& layout() const { return layout_; }
  const std::vector<std::string>& header() const { return header_; }
  char separator() const { return separator_; }
  // Whether the file has comments, and no other line.
  bool has_only_comments() const { return has_only_comments_; }
  // Whether a header, a title or a comment has been read so far.
  bool has_remarks() const { return has_remarks_ || layout_.has_value(); }

  // Whether the coming lines may be parsed straight from lines(): they have only wanted columns.
  // If so, columns() is the place of each of those, or is empty for no header.
  bool IsPlain() const;
  // Whether row() may have this many fields.
  bool AllowsWidth(size_t width) const;
  const std::vector<size_t>& columns() const { return columns_; }
  LineReader& lines() { return lines_; }

 private:
  struct Line {
    std::string text;
    int64_t number;
  };
  // A column that is not wanted, in a strict table.
  struct Extra {
    size_t column;
    int64_t numbers_over_text = 0;  // A stray word does not make it a column of text.
    int64_t first_number_line = 0;
  };

  Table(LineReader lines, Schema schema) : lines_(std::move(lines)), schema_(std::move(schema)) {}

  absl::Status FindHeader();
  absl::Status SettleWithoutHeader(const std::vector<Line>& comments,
                                   const std::vector<Line>& doubtful);
  absl::StatusOr<bool> TryHeader(absl::string_view text, absl::string_view next);
  absl::StatusOr<bool> TryCommentAsHeader(const Line& comment, const Line& first_row);
  absl::Status DropTitles();
  absl::StatusOr<bool> IsKeywordLine(absl::string_view text) const;
  absl::StatusOr<bool> NextLine(absl::string_view& text);
  absl::Status SplitRecord(absl::string_view text);
  bool MayBeRow(absl::string_view comment, char separator);
  absl::Status RowOrCommentError(int64_t line) const;
  absl::Status SelectByHeader();
  absl::Status SelectByPlace();
  absl::Status CheckExtras() const;

  template <typename... Parts>
  absl::Status Error(const Parts&... parts) const {
    return Invalid(Location(), ": ", parts...);
  }

  LineReader lines_;
  Schema schema_;
  std::deque<Line> pending_;  // Read while looking for the header.
  std::string record_;
  int64_t line_number_ = 0;

  char separator_ = ' ';
  std::optional<size_t> layout_;
  std::vector<std::string> header_;
  std::vector<size_t> columns_;
  std::vector<std::optional<size_t>> label_columns_;
  std::vector<Extra> extras_;
  // Without a header: the number of empty fields that the first row starts with.
  std::optional<size_t> indent_;
  bool has_only_comments_ = false;
  bool has_remarks_ = false;

  FieldSplitter splitter_;
  Fields fields_;
  Fields row_;
};

// A header's quoted name may hold a line break. If `line`, the last that `lines` gave, ends inside
// quotes that close soon, this moves the lines up to there onto its end.
absl::Status JoinQuotedLines(LineReader& lines, std::string& line);

// A layout that asks for the columns that a user has named.
Layout LayoutOf(const std::vector<std::string>& names);
// Whether `names`, in any order, are the whole of `layout`.
bool IsLayout(const std::vector<std::string>& names, const Layout& layout);

}  // namespace gridreach
