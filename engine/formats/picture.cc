// Text pictures. What a space means depends on every row, so the text is read whole.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "formats/palette.h"
#include "formats/readers.h"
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

  Style() = default;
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
        widest_blank = std::max<int64_t>(widest_blank, std::ssize(line));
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

constexpr OwnValues kPictureTiles = {.free_tiles = ".SEse ", .wall_tiles = "#"};

// The two numbers of a first line such as "5 7", as a size.
std::optional<Rect> DimensionsIn(absl::string_view line) {
  const absl::StatusOr<Rect> size = ParseSize(line);
  return size.ok() ? std::optional(*size) : std::nullopt;
}

class PictureBuilder {
 public:
  PictureBuilder(const Style& style, Palette& palette) : style_(style), palette_(palette) {}

  int32_t rows() const { return grid_.rows(); }

  absl::Status AddRow(absl::string_view row) {
    const bool one_byte_each = !style_.separated && CountTiles(row) == std::ssize(row);
    GR_TRY(one_byte_each ? AddBytes(row) : AddTiles(row));
    if (style_.spaces_are_free) GR_TRY(AddBytes(std::string(style_.width - grid_.column(), ' ')));
    if (grid_.column() != style_.width) {
      return Invalid("the row has ", grid_.column(), " tiles, but the widest has ", style_.width);
    }
    return grid_.EndRow();
  }

  absl::StatusOr<Map> Finish() {
    GR_TRY(palette_.Finish());
    GR_ASSIGN(Map map, grid_.Finish());
    // Several S are terrain, or a mistake that shows. So are several E that an option names.
    if (starts_.size() == 1) map.legend().start = starts_[0];
    if (goals_.size() == 1) map.legend().goal = goals_[0];
    if (goals_.size() > 1 && !palette_.Names("E") && !palette_.Names("e")) {
      std::ranges::sort(goals_, {}, [](Point p) { return std::pair(p.y, p.x); });
      map.legend().goals = std::move(goals_);
    }
    return map;
  }

 private:
  // Notes any S or E among bytes that are the next tiles.
  void FindEnds(absl::string_view tiles) {
    for (const char letter : {'S', 's', 'E', 'e'}) {
      const bool is_start = absl::ascii_toupper(letter) == 'S';
      for (size_t at = tiles.find(letter); at < tiles.size(); at = tiles.find(letter, at + 1)) {
        if (is_start && starts_.size() > 1) break;
        (is_start ? starts_ : goals_)
            .push_back({static_cast<int32_t>(grid_.column() + at), rows()});
      }
    }
  }

  absl::Status AddBytes(absl::string_view tiles) {
    FindEnds(tiles);
    return grid_.AddBytes(BytesOf(tiles),
                          [this](uint8_t tile) { return palette_.OfTile(std::string(1, tile)); });
  }

  absl::Status AddTiles(absl::string_view row) {
    std::string bytes;  // One-byte tiles that wait to be added together.
    for (bool is_tile = true; !row.empty(); is_tile = !style_.separated || !is_tile) {
      const absl::string_view tile = TakeTile(row);
      if (!StartsTile(tile[0])) return Invalid("this is not UTF-8 text");
      if (is_tile && tile.size() == 1) bytes += tile[0];
      if (!is_tile || tile.size() == 1) continue;
      GR_TRY(AddBytes(std::exchange(bytes, "")));
      const absl::StatusOr<double> meaning = palette_.OfTile(tile);
      if (!meaning.ok()) return grid_.AtColumn(meaning.status());
      grid_.Add(*meaning);
    }
    return AddBytes(bytes);
  }

  const Style style_;
  Palette& palette_;
  GridBuilder grid_{palette_.has_costs()};
  std::vector<Point> starts_;
  std::vector<Point> goals_;
};

}  // namespace

bool LooksLikePicture(absl::string_view start) {
  start = absl::StripLeadingAsciiWhitespace(start);
  const absl::string_view first = start.substr(0, start.find('\n'));
  if (DimensionsIn(first)) start.remove_prefix(first.size());
  int64_t balance = 0;
  for (const char c : start) {
    if (absl::ascii_isdigit(c)) return false;
    if (!absl::ascii_isspace(c)) balance += absl::StrContains("#.SEse", c) ? 1 : -1;
  }
  return balance > 0 && !absl::StrContains(absl::AsciiStrToLower(start), "bounds");
}

absl::StatusOr<Map> ReadTileRows(std::span<const absl::string_view> rows,
                                 const ReadOptions& options) {
  Style style;
  style.separated = false;
  for (const absl::string_view row : rows) style.width = std::max(style.width, CountTiles(row));
  GR_ASSIGN(Palette palette, Palette::Make(options, kPictureTiles));
  PictureBuilder grid(style, palette);
  for (const absl::string_view row : rows) {
    const std::string place = absl::StrCat("row ", grid.rows() + 1);
    GR_TRY(At(place, grid.AddRow(row)));
  }
  return grid.Finish();
}

absl::StatusOr<Map> ReadPicture(LineReader lines, const ReadOptions& options) {
  GR_ASSIGN(const std::string whole, lines.ReadRest(kMaxWholeFileBytes));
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
  GR_ASSIGN(Palette palette, At(lines.name(), Palette::Make(options, kPictureTiles)));
  PictureBuilder grid(style, palette);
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
    if (const absl::Status added = grid.AddRow(row); !added.ok())
      return At(lines.Location(line), added);
  }
  GR_ASSIGN(Map map, At(lines.name(), grid.Finish()));
  const Rect& bounds = map.bounds();
  if (stated && *stated != bounds && *stated != Rect{0, 0, bounds.y2, bounds.x2}) {
    return Invalid(lines.name(), ": the first line says ", Quoted(first), ", but the picture is ",
                   bounds.width(), " wide and ", bounds.height(), " high");
  }
  return map;
}

}  // namespace gridreach
