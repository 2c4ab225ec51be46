// Chooses a map's reader, and applies the options that are common to all.

#include <algorithm>
#include <array>
#include <cassert>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "base/names.h"
#include "compress/compress.h"
#include "formats/document.h"
#include "formats/image.h"
#include "formats/palette.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr std::array kFormats = {"auto", "list", "picture", "matrix", "movingai", "image", "ros",
                                 "gri",  "npy",  "json",    "tiled",  "geojson",  "asc"};

// Whether the blanks in a row of tiles or values part values, or are tiles themselves.
bool BlanksPartValues(absl::string_view row, const ReadOptions& options) {
  const Fields words = Words(row);
  const auto is_number = [](absl::string_view word) { return ToValue(word).has_value(); };
  const auto is_no_tile = [&](const std::string& value) {
    return is_number(value) || (std::ranges::count_if(value, StartsTile) > 1 && value != "none");
  };
  const auto is_value = [&](absl::string_view word) {
    return is_number(word) || (word != "#" && std::ranges::count(options.blocked, word) > 0);
  };
  return words.size() > 1 &&
         (std::ranges::any_of(options.blocked, is_no_tile) ||
          (std::ranges::all_of(words, is_value) && std::ranges::any_of(words, is_number)));
}

// A list, a picture or a matrix.
Format FormatOfText(absl::string_view start, const ReadOptions& options) {
  if (options.blocked.empty() && options.costs.empty() && !options.costs_are_values) {
    return LooksLikePicture(start) ? Format::kPicture : Format::kList;
  }
  if (options.blocked.empty() && std::ranges::none_of(start, absl::ascii_isdigit)) {
    return Format::kPicture;
  }
  // The last line is past any title.
  start = start.substr(0, start.find_last_not_of(" \t\n") + 1);
  const absl::string_view row = start.substr(start.rfind('\n') + 1);
  const bool separated = SeparatorOf(row) != ' ' || BlanksPartValues(row, options);
  return separated ? Format::kMatrix : Format::kPicture;
}

// Other formats are never read by their content, but a file that shows one gets a hint.
absl::Status CheckIsPlainText(absl::string_view start) {
  const Fields words = Words(start.substr(0, std::min<size_t>(start.find('\n'), 64)));
  const auto starts = [&](absl::string_view word) {
    return words.size() == 2 && absl::EqualsIgnoreCase(words[0], word);
  };
  const auto hint = [](const char* what, const char* extension, const char* format) {
    return Invalid("this looks like ", what, ", which needs the extension ", extension,
                   " or `format=", format, "`");
  };
  if (absl::StartsWith(start, "<?xml")) return hint("XML; it may be a Tiled map", ".tmx", "tiled");
  if ((absl::StartsWith(start, "{") && absl::StrContains(start, "\":")) ||
      (absl::StartsWith(start, "[") && absl::StrContains(start, "],"))) {
    return hint("JSON", ".json", "json");
  }
  if (starts("ncols")) return hint("an ESRI grid", ".asc", "asc");
  if (starts("type") && words[1] == "octile") return hint("a MovingAI map", ".map", "movingai");
  return absl::OkStatus();
}

absl::StatusOr<Map> ReadLoneImage(const std::string& path, const ReadOptions& options) {
  for (const char* extension : {".yaml", ".yml", ".YAML", ".YML"}) {
    const std::string yaml = std::filesystem::path(path).replace_extension(extension);
    std::error_code ignored;
    if (options.format == Format::kAuto && std::filesystem::exists(yaml, ignored)) {
      return Invalid(
          path, ": this image belongs to the ROS map ", yaml, ", and would read ",
          "differently alone; name that file instead, or as the main map pass `format=image`");
    }
  }
  const auto is_blocked = [&](Shade shade) { return IsDark(shade) != options.invert; };
  return ReadImage(path, is_blocked, GridBuilder::Order::kByRows);
}

// Settles `format`, where the name leaves it open. Options are checked against the first map only.
absl::StatusOr<Map> ReadAs(Format& format, const std::string& path, ReadOptions options,
                           const Map* below) {
  const auto check = [&] {
    return below == nullptr ? CheckOptions(path, format, options) : absl::OkStatus();
  };
  if (format == Format::kImage || format == Format::kRos || format == Format::kNpy) {
    GR_TRY(check());
    if (format == Format::kNpy) return ReadNpy(path, options);
    return format == Format::kRos ? ReadRos(path, options) : ReadLoneImage(path, options);
  }
  if (format == Format::kJson || format == Format::kTiled || format == Format::kGeoJson) {
    GR_ASSIGN(const std::unique_ptr<Document> document, Document::Read(path, format));
    format = document->format;
    GR_TRY(check());
    return At(DisplayName(path), format == Format::kJson ? ReadJsonRows(*document, options)
                                 : format == Format::kTiled
                                     ? ReadTiled(*document, options)
                                     : ReadGeoJson(*document, options, below));
  }
  GR_ASSIGN(LineReader lines, LineReader::Open(path));
  if (format == Format::kAuto) {
    GR_ASSIGN(const absl::string_view start, lines.Peek());
    GR_TRY(At(lines.name(), CheckIsPlainText(start)));
    format = FormatOfText(start, options);
  }
  GR_TRY(check());
  if (format == Format::kPicture) return ReadPicture(std::move(lines), options);
  if (format == Format::kMatrix) return ReadMatrix(std::move(lines), options);
  if (format == Format::kMovingAi) return ReadMovingAi(std::move(lines), options);
  if (format == Format::kEsri) return ReadEsriGrid(std::move(lines), options);
  if (below != nullptr) options.bounds = below->bounds();
  return ReadList(std::move(lines), options);
}

// The same grid, with its first cell at the corner of `bounds`.
absl::StatusOr<Map> Moved(const Map& map, const Rect& bounds) {
  const Rect& own = map.bounds();
  if (own.width() != bounds.width() || own.height() != bounds.height() || map.legend().frame) {
    return OwnBoundsError(own);
  }
  assert(own.low() == Point{} && map.legend().zones == nullptr);
  const auto move = [&](Point p) { return Point{p.x + bounds.x1, p.y + bounds.y1}; };
  std::vector<Rect> rects = map.ToRects();
  for (Rect& rect : rects) rect = Rect::OfCorners(move(rect.low()), move(rect.high()));
  Legend legend = map.legend();
  if (legend.start) legend.start = move(*legend.start);
  if (legend.goal) legend.goal = move(*legend.goal);
  for (Point& goal : legend.goals) goal = move(goal);
  return Obstacles::OfSorted(rects).ToMap(bounds, legend);
}

// The first option that means nothing for the format, or null.
const char* StrayOption(Format format, const ReadOptions& options) {
  const auto is = [format](auto... formats) { return ((format == formats) || ...); };
  using enum Format;
  const bool has_values = is(kPicture, kMatrix, kNpy, kJson, kEsri);
  const bool has_tiles = has_values || is(kMovingAi, kTiled);
  if (!options.columns.empty() && !is(kList)) return "`columns`";
  if (!options.blocked.empty() && !has_tiles) return "`blocked`";
  if (!options.costs.empty() && !has_tiles) return "`costs`";
  if (options.costs_are_values && !has_values) return "`costs=values`";
  if (options.invert && is(kIndex)) return "`invert`";
  if (!options.layer.empty() && !is(kTiled)) return "`layer`";
  if (options.resolution && !is(kGeoJson)) return "`resolution`";
  if (options.extent && !is(kGeoJson)) return "`extent`";
  if (!options.add.empty()) return nullptr;  // The rest may be meant for an added map.
  if (options.clip && options.terrain.empty() && !is(kList, kGeoJson)) return "`clip`";
  if (options.unknown_is_free && !is(kRos)) return "`unknown`";
  if (options.cover && !is(kGeoJson)) return "`cover`";
  return nullptr;
}

}  // namespace

absl::StatusOr<Format> ParseFormat(const std::string& name) {
  return ParseName<Format>(name, kFormats);
}

Format FormatOfName(const std::string& path) {
  using enum Format;
  static constexpr auto kExtensions =
      std::to_array<std::pair<absl::string_view, Format>>({{".gri", kIndex},
                                                           {".map", kMovingAi},
                                                           {".png", kImage},
                                                           {".pgm", kImage},
                                                           {".ppm", kImage},
                                                           {".pbm", kImage},
                                                           {".pnm", kImage},
                                                           {".bmp", kImage},
                                                           {".jpg", kImage},
                                                           {".jpeg", kImage},
                                                           {".yaml", kRos},
                                                           {".yml", kRos},
                                                           {".npy", kNpy},
                                                           {".json", kJson},
                                                           {".geojson", kGeoJson},
                                                           {".tmx", kTiled},
                                                           {".tmj", kTiled},
                                                           {".asc", kEsri}});
  const std::string extension = ExtensionOf(path);
  for (const auto& [known, format] : kExtensions) {
    if (extension == known) return format;
  }
  return kAuto;
}

absl::StatusOr<Model> ChooseModel(const ReadOptions& options, const Model& stored,
                                  const Legend& legend) {
  const double radius = options.model.radius.value_or(0);
  if (options.radius_in_cells && legend.frame && radius > 0 && radius < 1) {
    return Invalid("with `units=cells` the `radius` counts cells too, and ", radius,
                   " is a point; in the map's units it would be ", radius / legend.cell_size(),
                   " cells");
  }
  return options.model.Over(stored, options.radius_in_cells ? 1 : legend.cell_size());
}

Format FormatOf(const std::string& path, const ReadOptions& options) {
  return options.format == Format::kAuto ? FormatOfName(path) : options.format;
}

absl::Status CheckOptions(const std::string& path, Format format, const ReadOptions& options) {
  const char* const stray = StrayOption(format, options);
  if (stray == nullptr) return options.bounds ? CheckBounds(*options.bounds) : absl::OkStatus();
  return Invalid(DisplayName(path), ": ", stray, " does not apply to the format '",
                 kFormats.at(static_cast<size_t>(format)), "'",
                 format == Format::kIndex ? "; give it when making the index" : "");
}

absl::Status OwnBoundsError(const Rect& own) {
  return Invalid("the file has its own bounds, ", ToString(own), "; leave out `size` and `bounds`");
}

absl::StatusOr<Map> MapOfRects(const Rect& bounds, std::vector<Rect> rects,
                               const ReadOptions& options) {
  if (options.invert) {
    GR_ASSIGN(rects, Complement(bounds, std::move(rects), options.max_rooms));
  }
  GR_ASSIGN(const Obstacles obstacles, Obstacles::OfRects(std::move(rects), options.threads));
  GR_TRY(CheckObstacleCount(static_cast<int64_t>(obstacles.size())));
  return obstacles.ToMap(bounds);
}

absl::StatusOr<Map> ReadMapFile(const std::string& path, const ReadOptions& options, Format& format,
                                const Map* below) {
  format = FormatOf(path, options);
  GR_ASSIGN(Map map, ReadAs(format, path, options, below));
  if (!options.bounds || *options.bounds == map.bounds()) return map;
  return At(DisplayName(path), Moved(map, *options.bounds));
}

}  // namespace gridreach
