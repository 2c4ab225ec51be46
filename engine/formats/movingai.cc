// MovingAI .map files.

#include "absl/strings/ascii.h"
#include "formats/readers.h"
#include "formats/tiles.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::StatusOr<Rect> ReadHeader(LineReader& lines) {
  std::optional<int64_t> width;
  std::optional<int64_t> height;
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more)
      return lines.Error(
          "a MovingAI header must end with the line 'map'; `format` names another format");
    const Fields words = Words(line);
    if (words.empty() || words[0][0] == '#') continue;
    const std::string key = absl::AsciiStrToLower(words[0]);
    if (key == "map" && words.size() == 1) break;
    if (words.size() != 2 || (key != "type" && key != "width" && key != "height")) {
      return lines.Error(Quoted(line), " is not a MovingAI header's type, height, width or map; ",
                         "`format` names another format");
    }
    if (key == "type") continue;
    std::optional<int64_t>& side = key == "width" ? width : height;
    GR_ASSIGN(side, At(lines.Location(), ParseWhole(words[1])));
  }
  if (!width || !height) return lines.Error("the header needs both a width and a height");
  return At(lines.Location(), BoundsOfSize(*width, *height));
}

}  // namespace

absl::StatusOr<Map> ReadMovingAi(LineReader lines, const ReadOptions& options) {
  GR_ASSIGN(const Rect bounds, ReadHeader(lines));
  GR_ASSIGN(TileGrid grid, At(lines.name(), TileGrid::OfCharacters(".GSgs", "@OTWotw", options)));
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
    absl::Status added = grid.AddTiles(line);
    if (added.ok()) added = grid.EndRow();
    if (!added.ok()) return At(lines.Location(), added);
  }
  if (grid.rows() < bounds.height()) {
    return lines.Error("the file ends after ", grid.rows(), " rows, but the header's height is ",
                       bounds.height());
  }
  return At(lines.name(), grid.Finish());
}

}  // namespace gridreach
