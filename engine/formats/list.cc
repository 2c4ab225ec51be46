// Obstacle lists.

#include <algorithm>
#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "text/point_rows.h"

namespace gridreach {
namespace {

// What the two points of a row are.
enum class Meaning { kCorners, kCornerAndSize };

struct Form {
  Layout layout;
  Meaning meaning = Meaning::kCorners;
};

std::vector<Form> FormsFor(const std::vector<std::string>& columns) {
  std::vector<Form> forms = {{{"x1", "y1", "x2", "y2"}},
                             {{"xmin|minx", "ymin|miny", "xmax|maxx", "ymax|maxy"}},
                             {{"x", "y", "width|w", "height|h"}, Meaning::kCornerAndSize},
                             {{"x", "y"}},
                             {{"col|column", "row"}}};
  if (columns.empty()) return forms;
  // Names that have a meaning keep it. Any others are x and y, in the order given.
  for (const Form& form : forms) {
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

absl::StatusOr<Rect> ObstacleOf(const Query& row, Meaning meaning) {
  if (meaning == Meaning::kCorners) return Rect::OfCorners(row.from, row.to);
  if (row.to.x < 1 || row.to.y < 1) return Invalid("a width or height must be 1 or more");
  return Rect{row.from.x, row.from.y, row.from.x + row.to.x - 1, row.from.y + row.to.y - 1};
}

void AppendLine(std::string& text, std::initializer_list<int32_t> numbers) {
  for (const int32_t number : numbers) {
    std::array<char, 12> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    text += ' ';
  }
  text.back() = '\n';
}

}  // namespace

absl::StatusOr<Map> ReadList(LineReader lines, const ReadOptions& options) {
  if (!options.columns.empty() && options.columns.size() != 2 && options.columns.size() != 4) {
    return Invalid("`columns` takes two names, such as x,y, or four");
  }
  const std::string name = lines.name();
  const std::vector<Form> forms = FormsFor(options.columns);
  std::optional<Rect> stated;
  Schema schema = {
      .strict = options.columns.empty(),
      .advice =
          "a list has rows of X Y or X1 Y1 X2 Y2, other columns need a header such as x,y "
          "or `columns`, and a matrix needs `blocked`",
      .keyword_line = [&stated](absl::string_view line) { return TakeBoundsLine(line, stated); }};
  if (options.columns.empty()) schema.widths = {2, 4};
  for (const Form& form : forms) schema.layouts.push_back(form.layout);
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  const Meaning meaning = forms[table.layout().value_or(0)].meaning;

  PointRows reader(std::move(table), std::nullopt, /*pairs_only=*/false, options.threads);
  std::vector<Query> rows;
  GR_TRY(reader.Read(rows));
  if (!options.bounds && !stated) {
    return Invalid(name, ": the map has no size; put a line such as 'size 1000 1000' at the top, ",
                   "or pass `size` or `bounds`; a matrix needs `blocked` instead");
  }
  Map map(options.bounds ? *options.bounds : *stated);
  std::vector<Point> cells;  // Gathered first, so that the set can be sized once.
  while (!rows.empty()) {
    for (size_t i = 0; i < rows.size(); ++i) {
      const absl::StatusOr<Rect> obstacle = ObstacleOf(rows[i], meaning);
      if (!obstacle.ok()) return At(reader.Location(i), obstacle.status());
      const bool is_cell = obstacle->low() == obstacle->high();
      if (!options.clip && !obstacle->Overlaps(map.bounds())) {
        return Invalid(
            reader.Location(i), ": the obstacle ",
            is_cell ? ToString(obstacle->low()) : ToString(*obstacle), " is outside the bounds ",
            ToString(map.bounds()), "; x and y may be ",
            "swapped, data that counts from 1 needs `bounds=1,1,W,H`, and `clip` drops it");
      }
      is_cell ? cells.push_back(obstacle->low()) : map.Block(*obstacle);
    }
    GR_TRY(reader.Read(rows));
    if (rows.empty() || cells.size() >= size_t{1} << 24) map.BlockAll(std::exchange(cells, {}));
    if (const absl::Status count = CheckObstacleCount(map.obstacle_count()); !count.ok()) {
      return At(name, count);
    }
  }
  return map;
}

absl::Status SaveList(const Map& map, const std::string& path) {
  GR_TRY(map.Check());
  if (map.legend().has_terrain() || map.legend().frame) {
    return Invalid(path, ": an obstacle list cannot hold terrain costs or metres; save a .gri");
  }
  if (FormatOfName(path) != Format::kAuto) {
    return Invalid(path, ": an obstacle list would not load under this extension; use .txt");
  }
  const Rect& bounds = map.bounds();
  std::string text = bounds.low() == Point{} ? "size " : "bounds ";
  if (bounds.low() == Point{}) {
    AppendLine(text, {bounds.x2 + 1, bounds.y2 + 1});
  } else {
    AppendLine(text, {bounds.x1, bounds.y1, bounds.x2, bounds.y2});
  }
  const Obstacles obstacles = Obstacles::Of(map);
  for (const Rect& r : obstacles.rects()) AppendLine(text, {r.x1, r.y1, r.x2, r.y2});
  for (const CellKey cell : obstacles.cells()) AppendLine(text, {CellOf(cell).x, CellOf(cell).y});
  return WriteFile(path, {{text}});
}

}  // namespace gridreach
