// Obstacle lists.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "text/point_rows.h"

namespace gridreach {
namespace {

// What the two points of a row are.
enum class Meaning { kCorners, kCornerAndSize };

struct ListForm {
  Layout layout;
  Meaning meaning = Meaning::kCorners;
};

std::vector<ListForm> FormsFor(const std::vector<std::string>& columns) {
  std::vector<ListForm> forms = {{{"x1", "y1", "x2", "y2"}},
                                 {{"xmin|minx", "ymin|miny", "xmax|maxx", "ymax|maxy"}},
                                 {{"x", "y", "width|w", "height|h"}, Meaning::kCornerAndSize},
                                 {{"x", "y"}},
                                 {{"col|column", "row"}}};
  if (columns.empty()) return forms;
  // Names that have a meaning keep it. Any others are x and y, in the order given.
  for (const ListForm& form : forms) {
    if (IsLayout(columns, form.layout)) return {form};
  }
  return {{LayoutOf(columns)}};
}

// Reads a "size" or "bounds" line into `bounds`.
absl::StatusOr<bool> TakeBoundsLine(absl::string_view line, std::optional<Rect>& bounds) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t\",;")));
  const size_t length = std::ranges::find_if_not(line, absl::ascii_isalpha) - line.begin();
  const bool is_size = absl::EqualsIgnoreCase(line.substr(0, length), "size");
  if (!is_size && !absl::EqualsIgnoreCase(line.substr(0, length), "bounds")) return false;
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t\",;:=", length)));
  // A header or a title may start with the same word.
  if (!StartsLikeNumber(line) && !absl::StartsWithIgnoreCase(line, "open")) return false;
  GR_ASSIGN(const Rect stated, is_size ? ParseSize(line) : ParseBounds(line));
  if (bounds && *bounds != stated) return Invalid("an earlier line gives other bounds");
  bounds = stated;
  return true;
}

absl::Status OutsideError(const Rect& obstacle, const Rect& bounds) {
  return Invalid(
      "the obstacle ", obstacle.area() == 1 ? ToString(obstacle.low()) : ToString(obstacle),
      " is outside the bounds ", ToString(bounds), "; x and y may be swapped, data that ",
      "counts from 1 needs `bounds=1,1,W,H`, and `clip` drops it");
}

// `rows` are the first, which have been read already. Sets `clipped` if any cell is left out.
absl::StatusOr<std::vector<Rect>> ReadObstacles(PointRows& reader, std::vector<Query> rows,
                                                Meaning meaning, const Rect& bounds, bool clip,
                                                bool& clipped) {
  std::vector<Rect> obstacles;
  while (!rows.empty()) {
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto [from, to] = rows[i];
      Rect obstacle = Rect::OfCorners(from, to);
      if (meaning == Meaning::kCornerAndSize) {
        obstacle = {from.x, from.y, from.x + to.x - 1, from.y + to.y - 1};
        if (obstacle.empty())
          return Invalid(reader.Location(i), ": a width or height must be 1 or more");
      }
      const Rect inside = obstacle.Intersection(bounds);
      clipped |= inside != obstacle;
      if (!inside.empty()) {
        obstacles.push_back(inside);
      } else if (!clip) {
        return At(reader.Location(i), OutsideError(obstacle, bounds));
      }
    }
    if (std::ssize(obstacles) > 2 * kMaxObstacles) {  // Repeats do not count.
      SortRects(obstacles);
      obstacles.erase(std::unique(obstacles.begin(), obstacles.end()), obstacles.end());
      GR_TRY(At(reader.Location(0), CheckObstacleCount(std::ssize(obstacles))));
    }
    GR_TRY(reader.Read(rows));
  }
  return obstacles;
}

}  // namespace

bool StatesBounds(absl::string_view start) {
  std::optional<Rect> bounds;
  for (const absl::string_view line : absl::StrSplit(start, '\n')) {
    if (TakeBoundsLine(line.substr(0, FindComment(line)), bounds).value_or(false)) return true;
  }
  return false;
}

absl::StatusOr<DecodedMap> ReadList(LineReader lines, const ReadOptions& options, bool is_added) {
  if (!options.columns.empty() && options.columns.size() != 2 && options.columns.size() != 4) {
    return Invalid("`columns` takes two names, such as x,y, or four");
  }
  const std::string name = lines.name();
  const bool has_columns = !options.columns.empty();
  std::vector<ListForm> forms = FormsFor(options.columns);
  if (has_columns && is_added) std::ranges::copy(FormsFor({}), std::back_inserter(forms));
  std::optional<Rect> stated;
  Schema schema = {
      .strict = true,
      .has_named_layout = has_columns,
      .advice =
          "a list has rows of X Y or X1 Y1 X2 Y2, other columns need a header such as x,y "
          "or `columns`, and a matrix needs `blocked`",
      .keyword_line = [&stated](absl::string_view line) { return TakeBoundsLine(line, stated); }};
  if (!has_columns || is_added) schema.widths = {2, 4};
  for (const ListForm& form : forms) schema.layouts.push_back(form.layout);
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  const Meaning meaning = forms[table.layout().value_or(0)].meaning;
  if (table.has_only_comments()) {
    return Invalid(name,
                   ": every line starts with #, so this is a list of nothing but comments, or ",
                   "a picture; a picture needs `format=picture`, and an empty list a 'size' line");
  }

  PointRows reader(std::move(table), std::nullopt, options.threads);
  std::vector<Query> rows;
  GR_TRY(reader.Read(rows));
  if (!options.bounds && !stated) {
    return Invalid(name, ": the map has no size; put a line such as 'size 1000 1000' at the top, ",
                   "or pass `size` or `bounds`; a matrix needs `blocked` instead");
  }
  const Rect bounds = options.bounds ? *options.bounds : *stated;
  bool clipped = false;
  GR_ASSIGN(std::vector<Rect> obstacles,
            ReadObstacles(reader, std::move(rows), meaning, bounds, options.clip, clipped));
  GR_ASSIGN(Map map, At(name, MapOfRects(bounds, std::move(obstacles), options)));
  const bool is_whole_file = !reader.table().has_remarks() && !clipped && !options.invert &&
                             stated.value_or(bounds) == bounds;
  return DecodedMap{.map = std::move(map), .format = Format::kList, .is_whole_file = is_whole_file};
}

}  // namespace gridreach
