// MovingAI .map files.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "formats/palette.h"
#include "formats/readers.h"
#include "formats/writers.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::StatusOr<Rect> ReadHeader(LineReader& lines) {
  std::optional<int64_t> width;
  std::optional<int64_t> height;
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) {
      return lines.Error(
          "a MovingAI header must end with the line 'map'; `format` names another format");
    }
    const Fields words = Words(line);
    if (words.empty() || words[0][0] == '#') continue;
    const std::string key = absl::AsciiStrToLower(words[0]);
    if (key == "map" && words.size() == 1) break;
    if (words.size() != 2 || (key != "type" && key != "width" && key != "height")) {
      return lines.Error(Quoted(line), " is not a MovingAI header's type, height, width or map; ",
                         "`format` names another format");
    }
    if (key == "type") {
      if (absl::EqualsIgnoreCase(words[1], "octile") || absl::EqualsIgnoreCase(words[1], "tile"))
        continue;
      return lines.Error("a map of type ", Quoted(words[1]), " cannot be read; only the types ",
                         "octile and tile have square cells");
    }
    std::optional<int64_t>& side = key == "width" ? width : height;
    if (side) return lines.Error("the ", key, " is given twice");
    GR_ASSIGN(side, At(lines.Location(), ParseWhole(words[1])));
  }
  if (!width || !height) return lines.Error("the header needs both a width and a height");
  return At(lines.Location(), BoundsOfSize(*width, *height));
}

}  // namespace

absl::StatusOr<Map> ReadMovingAi(LineReader lines, const ReadOptions& options) {
  GR_ASSIGN(const Rect bounds, ReadHeader(lines));
  const OwnValues own = {.free_tiles = ".GSgs", .wall_tiles = "@OTWotw"};
  GR_ASSIGN(Palette palette, At(lines.name(), Palette::Make(options, own)));
  GridBuilder grid(palette.has_costs());
  const auto meaning_of = [&](uint8_t tile) { return palette.OfTile(std::string(1, tile)); };
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) break;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty()) continue;
    if (grid.rows() == bounds.height()) {
      return lines.Error("there are more rows than the header's height of ", bounds.height());
    }
    if (std::ssize(line) != bounds.width()) {
      return lines.Error("the row has ", line.size(), " tiles, but the header's width is ",
                         bounds.width());
    }
    absl::Status added = grid.AddBytes(BytesOf(line), meaning_of);
    if (added.ok()) added = grid.EndRow();
    if (!added.ok()) return At(lines.Location(), added);
  }
  if (grid.rows() < bounds.height()) {
    return lines.Error("the file ends after ", grid.rows(), " rows, but the header's height is ",
                       bounds.height());
  }
  GR_TRY(At(lines.name(), palette.Finish()));
  return At(lines.name(), grid.Finish());
}

absl::Status SendMovingAi(const Map& map, ByteSink sink) {
  const Rect& bounds = map.bounds();
  GR_TRY(sink(absl::StrCat("type octile\nheight ", bounds.height(), "\nwidth ", bounds.width(),
                           "\nmap\n")));
  std::string line(bounds.width() + 1, '\n');
  return ForEachMaskRow(map, [&](std::span<const uint8_t> row) {
    std::ranges::transform(row, line.begin(), [](uint8_t wall) { return wall != 0 ? '@' : '.'; });
    return sink(line);
  });
}

}  // namespace gridreach
