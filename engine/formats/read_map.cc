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
#include "map/globe.h"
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

// The last row of a text's start is past any title. A spreadsheet may put empty rows after it.
absl::string_view LastRowOf(absl::string_view start) {
  const size_t last = start.find_last_not_of(" \t\n,;\"");
  start = absl::StripTrailingAsciiWhitespace(start.substr(0, start.find('\n', last)));
  return start.substr(start.rfind('\n') + 1);
}

// A list, a picture or a matrix.
Format FormatOfText(absl::string_view start, const ReadOptions& options) {
  if (!options.add.empty() && StatesBounds(start)) return Format::kList;
  if (options.blocked.empty() && options.costs.empty() && !options.costs_are_values) {
    return LooksLikePicture(start) ? Format::kPicture : Format::kList;
  }
  if (options.blocked.empty() && std::ranges::none_of(start, absl::ascii_isdigit)) {
    return Format::kPicture;
  }
  const absl::string_view row = LastRowOf(start);
  const bool separated = SeparatorOf(row) != ' ' || BlanksPartValues(row, options);
  return separated ? Format::kMatrix : Format::kPicture;
}

// `blocked` and `costs` may be meant for the first map, so they make a grid only of a text whose
// rows are as wide as that.
Format FormatOfAddedText(absl::string_view start, const ReadOptions& options, int64_t width) {
  const Format alone = FormatOfText(start, {});
  if (alone == Format::kPicture || StatesBounds(start)) return alone;
  absl::string_view row = LastRowOf(start);
  while (absl::StartsWith(row, "# ") && row.data() != start.data()) {  // A closing comment.
    start = start.substr(0, row.data() - start.data());
    row = LastRowOf(start);
  }
  const Format format = FormatOfText(start, options);
  const bool fits = std::ssize(Words(row)) == width ||
                    (format == Format::kPicture && std::ranges::count_if(row, StartsTile) == width);
  return fits ? format : alone;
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

absl::StatusOr<Map> ReadLoneImage(const std::string& path, const ReadOptions& options,
                                  Files& files) {
  for (const char* extension : {".yaml", ".yml", ".YAML", ".YML"}) {
    const std::string yaml = std::filesystem::path(path).replace_extension(extension).string();
    if (options.format == Format::kAuto && files.Exists(yaml)) {
      return Invalid(
          path, ": this image belongs to the ROS map ", yaml, ", and would read ",
          "differently alone; name that file instead, or as the main map pass `format=image`");
    }
  }
  GR_ASSIGN(Input input, Input::Open(files, path));
  return ReadPlainImage(std::move(input), options);
}

bool HasValues(Format format) {
  using enum Format;
  return format == kPicture || format == kMatrix || format == kNpy || format == kJson ||
         format == kEsri;
}

// Whether `blocked` and `costs` apply.
bool HasTiles(Format format) {
  return HasValues(format) || format == Format::kMovingAi || format == Format::kTiled;
}

// The options that an added map takes. If it has walls of its own, as a picture has, `blocked` and
// `costs` that suit a first map of another kind are not meant for it.
ReadOptions OptionsForAdded(const ReadOptions& all, Format first, bool has_own_walls) {
  ReadOptions own = {.clip = all.clip,
                     .columns = all.columns,
                     .unknown_is_free = all.unknown_is_free,
                     .max_rooms = all.max_rooms,
                     .threads = all.threads,
                     .layer = all.layer,
                     .cover = all.cover,
                     .report = all.report};
  if (has_own_walls && HasTiles(first)) return own;
  own.blocked = all.blocked;
  for (const auto& [value, cost] : all.costs) own.costs[value] = 1;  // Only obstacles are added.
  return own;
}

// Reads one file, once its format is settled.
class MapReader {
 public:
  MapReader(const std::string& path, const ReadOptions& options, const DecodedMap* below,
            Files& files)
      : files_(files),
        path_(path),
        options_(options),
        below_(below),
        format_(below == nullptr ? FormatOf(path, options) : FormatOfName(path)) {}

  absl::StatusOr<DecodedMap> Read() {
    using enum Format;
    if (format_ == kJson || format_ == kTiled || format_ == kGeoJson) return ReadDocument();
    if (format_ == kNpy) return ReadArray();
    if (format_ != kImage && format_ != kRos) return ReadText();
    GR_TRY(SettleOptions());
    if (format_ == kImage) return Decoded(ReadLoneImage(path_, options_, files_));
    return Decoded(ReadRos(path_, options_, files_), {Crs::Kind::kLocalMetres});
  }

 private:
  absl::Status SettleOptions(bool has_own_walls = false) {
    if (below_ == nullptr) return CheckOptions(path_, {&format_, 1}, options_);
    // With `blocked`, `invert` says that the values listed are the free ones.
    const bool lists_free = options_.invert && HasTiles(below_->format) && HasTiles(format_);
    options_ = OptionsForAdded(options_, below_->format, has_own_walls);
    options_.invert = lists_free && !options_.blocked.empty();
    return absl::OkStatus();
  }

  absl::StatusOr<DecodedMap> Decoded(absl::StatusOr<Map> map, const Crs& crs = {}) const {
    if (!map.ok()) return map.status();
    return DecodedMap{.map = *std::move(map), .format = format_, .crs = crs};
  }

  absl::StatusOr<DecodedMap> ReadArray() {
    GR_ASSIGN(Input input, Input::Open(files_, path_));
    GR_ASSIGN(const absl::string_view start, input.Peek(1024));
    GR_TRY(SettleOptions(IsBooleanNpy(start)));
    return Decoded(ReadNpy(std::move(input), options_));
  }

  absl::StatusOr<DecodedMap> ReadDocument() {
    GR_ASSIGN(const std::unique_ptr<Document> document, Document::Read(path_, format_, files_));
    format_ = document->format;
    GR_TRY(SettleOptions(IsBooleanRows(*document)));
    return At(DisplayName(path_),
              format_ == Format::kGeoJson ? ReadGeoJson(*document, options_, below_)
              : format_ == Format::kTiled ? Decoded(ReadTiled(*document, options_, files_))
                                          : Decoded(ReadJsonRows(*document, options_)));
  }

  absl::StatusOr<DecodedMap> ReadText() {
    using enum Format;
    GR_ASSIGN(LineReader lines, LineReader::Open(files_, path_));
    if (format_ == kAuto) {
      GR_ASSIGN(const absl::string_view start, lines.Peek());
      GR_TRY(At(lines.name(), CheckIsPlainText(start)));
      format_ = below_ == nullptr
                    ? FormatOfText(start, options_)
                    : FormatOfAddedText(start, options_, below_->map.bounds().width());
    }
    const bool like_first = below_ != nullptr && below_->format == format_;
    GR_TRY(SettleOptions((format_ == kPicture || format_ == kMovingAi) && !like_first));
    if (format_ == kPicture) return Decoded(ReadPicture(std::move(lines), options_));
    if (format_ == kMatrix) return Decoded(ReadMatrix(std::move(lines), options_));
    if (format_ == kMovingAi) return Decoded(ReadMovingAi(std::move(lines), options_));
    if (format_ == kEsri) return Decoded(ReadEsriGrid(std::move(lines), options_));
    if (below_ != nullptr) options_.bounds = below_->map.bounds();
    return ReadList(std::move(lines), options_, below_ != nullptr);
  }

  Files& files_;
  const std::string& path_;
  ReadOptions options_;
  const DecodedMap* const below_;
  Format format_;
};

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

absl::Status PutOnGlobe(DecodedMap& decoded) {
  std::optional<Frame>& frame = decoded.map.legend().frame;
  if (!frame || decoded.crs.kind == Crs::Kind::kLocalMetres)
    return Invalid("`surface=globe` needs a map whose frame is in degrees");
  frame->surface = Surface::kGlobe;
  return CheckGlobe(decoded.map.bounds(), *frame);
}

// The first option that means nothing for any of the formats, or null.
const char* StrayOption(std::span<const Format> formats, const ReadOptions& options) {
  const auto has = [&](Format format) { return std::ranges::count(formats, format) > 0; };
  using enum Format;
  if (options.costs_are_values && !HasValues(formats[0])) return "`costs=values`";
  if (options.invert && formats[0] == kIndex) return "`invert`";
  if (options.resolution && formats[0] != kGeoJson) return "`resolution`";
  if (options.extent && formats[0] != kGeoJson) return "`extent`";
  if (formats.size() <= options.add.size() + options.clear.size())
    return nullptr;  // The rest may suit a map to come.
  const bool has_tiles = std::ranges::any_of(formats, HasTiles);
  const bool may_clip =
      formats.size() > 1 || !options.terrain.empty() || has(kList) || has(kGeoJson);
  if (!options.columns.empty() && !has(kList)) return "`columns`";
  if (!options.blocked.empty() && !has_tiles) return "`blocked`";
  if (!options.costs.empty() && !has_tiles) return "`costs`";
  if (!options.layer.empty() && !has(kTiled)) return "`layer`";
  if (options.clip && !may_clip) return "`clip`";
  if (options.unknown_is_free && !has(kRos)) return "`unknown`";
  if (options.cover && !has(kGeoJson) && !HasGeoJsonTerrain(options)) return "`cover`";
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

Format FormatOf(const std::string& path, const ReadOptions& options) {
  return options.format == Format::kAuto ? FormatOfName(path) : options.format;
}

absl::Status CheckOptions(const std::string& path, std::span<const Format> formats,
                          const ReadOptions& options) {
  const Format format = formats[0];
  const char* const stray = StrayOption(formats, options);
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

absl::StatusOr<DecodedMap> ReadMapFile(const std::string& path, const ReadOptions& options,
                                       const DecodedMap* below, Files& files) {
  GR_ASSIGN(DecodedMap decoded, MapReader(path, options, below, files).Read());
  if (below == nullptr && options.bounds && *options.bounds != decoded.map.bounds()) {
    GR_ASSIGN(decoded.map, At(DisplayName(path), Moved(decoded.map, *options.bounds)));
  }
  if (below == nullptr && options.surface == Surface::kGlobe)
    GR_TRY(At(DisplayName(path), PutOnGlobe(decoded)));
  return decoded;
}

}  // namespace gridreach
