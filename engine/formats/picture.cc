// Text pictures. What a space means depends on every row, so the text is read whole.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "formats/readers.h"
#include "formats/tiles.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

int64_t CountTiles(absl::string_view row) { return std::ranges::count_if(row, StartsTile); }

absl::string_view TakeTile(absl::string_view& row) {
  const size_t length = std::find_if(row.begin() + 1, row.end(), StartsTile) - row.begin();
  const absl::string_view tile = row.substr(0, length);
  row.remove_prefix(length);
  return tile;
}

bool HasSeparators(absl::string_view row) {
  for (bool tile = true; !row.empty(); tile = !tile) {
    if ((TakeTile(row) == " ") == tile) return false;
  }
  return true;
}

// How a picture uses spaces.
struct Style {
  bool separated = true;  // There is one between every two tiles.
  // They are free cells. Editors trim them from the ends of lines, so short rows are filled out.
  bool spaces_are_free = false;
  int64_t width = 0;

  explicit Style(absl::string_view text) {
    int64_t widest = 0;
    int64_t narrowest = INT64_MAX;
    int64_t widest_with_spaces = 0;
    int64_t widest_blank = 0;
    bool inner_spaces = false;
    bool only_walls = true;
    for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
      widest_with_spaces = std::max(widest_with_spaces, CountTiles(line));
      const absl::string_view row = absl::StripTrailingAsciiWhitespace(line);
      only_walls &= row.find_first_not_of("#SEse ") == absl::string_view::npos;
      if (row.empty()) {
        widest_blank = std::max(widest_blank, std::ssize(line));
        continue;
      }
      widest = std::max(widest, CountTiles(row));
      narrowest = std::min(narrowest, CountTiles(row));
      inner_spaces |= absl::StrContains(row, ' ');
      separated = separated && HasSeparators(row);
    }
    separated = separated && inner_spaces && (!only_walls || narrowest == widest);
    const bool ends_in_spaces =
        widest_with_spaces > narrowest && narrowest < widest && absl::StrContains(text, " \n");
    spaces_are_free =
        !separated && (inner_spaces || only_walls || ends_in_spaces || widest_blank == widest);
    width = separated ? (widest + 1) / 2 : spaces_are_free ? widest_with_spaces : widest;
  }
};

// The two numbers of a first line such as "5 7", as a size.
std::optional<Rect> DimensionsIn(absl::string_view line) {
  const absl::StatusOr<Rect> size = ParseSize(line);
  return size.ok() ? std::optional(*size) : std::nullopt;
}

absl::Status AddRow(absl::string_view row, const Style& style, TileGrid& grid, Legend& legend) {
  for (bool is_tile = true; !row.empty(); is_tile = !style.separated || !is_tile) {
    const Point cell = {grid.column(), grid.rows()};
    const absl::string_view tile = TakeTile(row);
    if (!is_tile) continue;
    GR_TRY(grid.AddTile(tile));
    const char letter = tile.size() == 1 ? absl::ascii_toupper(tile[0]) : ' ';
    if (letter != 'S' && letter != 'E') continue;
    // With several, none is the default: the tile is then terrain, or a mistake that shows.
    std::optional<Point>& end = letter == 'S' ? legend.start : legend.goal;
    end = end ? Point{-1, -1} : cell;
  }
  while (style.spaces_are_free && grid.column() < style.width) GR_TRY(grid.AddTile(" "));
  if (grid.column() != style.width) {
    return Invalid("the row has ", grid.column(), " tiles, but the widest has ", style.width);
  }
  return grid.EndRow();
}

}  // namespace

bool LooksLikePicture(absl::string_view start) {
  start = absl::StripLeadingAsciiWhitespace(start);
  const absl::string_view first = start.substr(0, start.find('\n'));
  if (DimensionsIn(first)) start.remove_prefix(first.size());
  if (absl::StrContains(absl::AsciiStrToLower(start), "bounds")) return false;
  int64_t balance = 0;
  for (const char c : start) {
    if (absl::ascii_isdigit(c)) return false;
    if (!absl::ascii_isspace(c)) balance += absl::StrContains("#.SEse", c) ? 1 : -1;
  }
  return balance > 0;
}

absl::StatusOr<Map> ReadPicture(LineReader lines, const ReadOptions& options) {
  std::string whole;
  while (true) {
    GR_ASSIGN(const absl::string_view more, lines.Peek());
    if (more.empty()) break;
    if (std::cmp_greater(whole.size() + more.size(), kMaxWholeFileBytes)) {
      return OverLimit(lines.name(), ": a text picture is limited to ", kMaxWholeFileBytes,
                       " bytes");
    }
    whole.append(more.data(), more.size());
    lines.Skip(more.size(), std::ranges::count(more, '\n'));
  }
  absl::string_view text = whole;
  int64_t line = std::min(text.find_first_not_of('\n'), text.size());
  text.remove_prefix(line);
  const absl::string_view first = text.substr(0, text.find('\n'));
  const std::optional<Rect> stated = DimensionsIn(first);
  if (stated) {
    text.remove_prefix(first.size() + 1);
    ++line;
  }
  while (absl::EndsWith(text, "\n\n")) text.remove_suffix(1);

  const Style style(text);
  if (!text.empty()) text.remove_suffix(1);
  GR_ASSIGN(TileGrid grid, At(lines.name(), TileGrid::OfCharacters(".SEse ", "#", options)));
  Legend legend;
  for (absl::string_view row : absl::StrSplit(text, '\n')) {
    ++line;
    if (!style.spaces_are_free) row = absl::StripTrailingAsciiWhitespace(row);
    if (row.empty() && (!style.spaces_are_free || grid.rows() == 0)) continue;
    if (row.empty()) {
      return Invalid(lines.Location(line),
                     ": an empty line may be a row of free cells or nothing; ",
                     "fill it with dots, or remove it");
    }
    // Rows that are filled out could make far more cells than the file has bytes.
    if (style.width * grid.rows() > kMaxWholeFileBytes) {
      return OverLimit(lines.name(), ": a text picture is limited to ", kMaxWholeFileBytes,
                       " tiles");
    }
    GR_TRY(At(lines.Location(line), AddRow(row, style, grid, legend)));
  }
  GR_ASSIGN(Map map, At(lines.name(), grid.Finish()));
  const Rect& bounds = map.bounds();
  if (stated && *stated != bounds && *stated != Rect{0, 0, bounds.y2, bounds.x2}) {
    return Invalid(lines.name(), ": the first line says ", Quoted(first), ", but the picture is ",
                   bounds.width(), " wide and ", bounds.height(), " high");
  }
  if (legend.start && bounds.Contains(*legend.start)) map.legend().start = legend.start;
  if (legend.goal && bounds.Contains(*legend.goal)) map.legend().goal = legend.goal;
  return map;
}

}  // namespace gridreach
