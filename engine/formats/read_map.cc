// Chooses a map's reader, and applies the options that are common to all.

#include <algorithm>
#include <array>
#include <cassert>

#include "absl/strings/ascii.h"
#include "base/names.h"
#include "compress/compress.h"
#include "formats/document.h"
#include "formats/fit_options.h"
#include "formats/gis_reader.h"
#include "formats/image.h"
#include "formats/palette.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/globe.h"
#include "map/obstacles.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr std::array kFormats = {"auto", "list", "picture", "matrix", "movingai", "image",
                                 "ros",  "gri",  "npy",     "json",   "tiled",    "geojson",
                                 "asc",  "gdal", "raster",  "vector"};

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
  if (HasOtherFiles(options) && StatesBounds(start)) return Format::kList;
  if (!NamesValues(options)) {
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
  if (IsGrassGrid(start)) return hint("a GRASS grid", ".asc", "asc");
  if (starts("type") && words[1] == "octile") return hint("a MovingAI map", ".map", "movingai");
  return absl::OkStatus();
}

// With `is_named`, the options say that it is to be read as an image.
absl::StatusOr<Map> ReadLoneImage(const std::string& path, const ReadOptions& options,
                                  bool is_named, Files& files) {
  for (const char* extension : {".yaml", ".yml", ".YAML", ".YML"}) {
    const std::string yaml = WithExtension(path, extension);
    if (!is_named && files.Exists(yaml)) {
      return Invalid(
          path, ": this image belongs to the ROS map ", yaml, ", and would read ",
          "differently alone; name that file instead, or as the main map pass `format=image`");
    }
  }
  GR_ASSIGN(Input input, Input::Open(files, path));
  return ReadPlainImage(std::move(input), options);
}

// Reads one file, once its format is settled.
class MapReader {
 public:
  MapReader(const std::string& path, Role role, ReadRun& run)
      : path_(path), role_(role), run_(run), files_(run.files) {
    // A floor that is named like the first map is of the format that `format` gives that.
    const bool is_like_first =
        role == Role::kFloor && ExtensionOf(path) == ExtensionOf(run.first_path);
    format_ =
        role == Role::kFirst || is_like_first ? FormatOf(path, run.options) : FormatOfName(path);
  }

  absl::StatusOr<DecodedMap> Read() {
    using enum Format;
    if (format_ == kJson || format_ == kTiled || format_ == kGeoJson) return ReadDocument();
    if (format_ == kNpy) return ReadArray();
    if (NeedsGdal(format_)) return ReadGis();
    if (format_ != kImage && format_ != kRos) return ReadText();
    const bool is_named = role_ != Role::kLaid && run_.options.format == kImage;
    GR_TRY(SettleOptions());
    if (format_ == kImage) return Decoded(ReadLoneImage(path_, options_, is_named, files_));
    return Decoded(ReadRos(path_, options_, files_), {Crs::Kind::kLocalMetres});
  }

 private:
  absl::Status SettleOptions(bool has_own_walls = false) {
    options_ = OptionsFor(format_, role_, has_own_walls, run_);
    if (role_ != Role::kFirst) return absl::OkStatus();
    return CheckOptions(path_, {&format_, 1}, run_.options);
  }

  bool FirstIs(Format format) const { return role_ != Role::kFirst && run_.formats[0] == format; }

  absl::StatusOr<DecodedMap> Decoded(absl::StatusOr<Map> map, const Crs& crs = {}) const {
    if (!map.ok()) return map.status();
    return DecodedMap{.map = *std::move(map), .format = format_, .crs = crs};
  }

  absl::StatusOr<DecodedMap> ReadArray() {
    GR_ASSIGN(Input input, Input::Open(files_, path_));
    GR_ASSIGN(const absl::string_view mark, input.Peek(2));
    if (mark == "PK") {
      GR_ASSIGN(input, OpenNpzArray(std::move(input), run_.layers));
    }
    GR_ASSIGN(const absl::string_view start, input.Peek(1024));
    GR_TRY(SettleOptions(IsBooleanNpy(start)));
    return Decoded(ReadNpy(std::move(input), options_));
  }

  absl::StatusOr<DecodedMap> ReadDocument() {
    GR_ASSIGN(const std::unique_ptr<Document> document, Document::Read(path_, format_, files_));
    format_ = document->format;
    const bool like_first = FirstIs(Format::kJson) || FirstIs(Format::kPicture);
    GR_TRY(SettleOptions(IsBooleanRows(*document) || (IsStringRows(*document) && !like_first)));
    const std::string name = DisplayName(path_);
    if (format_ == Format::kJson) return At(name, Decoded(ReadJsonRows(*document, options_)));
    if (format_ == Format::kTiled) return At(name, Decoded(ReadTiled(*document, options_, run_)));
    GR_ASSIGN(Features features, At(name, ReadGeoJson(*document, role_ == Role::kTerrain)));
    return At(name, MapOfFeatures(std::move(features), options_, role_, run_.first));
  }

  absl::StatusOr<DecodedMap> ReadGis() {
    GR_TRY(files_.Open(path_).status());  // Only a file will do, and not an address.
    if (absl::StatusOr<Input> input = Input::Open(files_, path_);  // It fails for a folder.
        path_ != "-" && input.ok() && IsGrassGrid(input->Peek(64).value_or(""))) {
      format_ = Format::kEsri;
      return ReadText();
    }
    const std::string name = DisplayName(path_);
    GR_ASSIGN(const GisSource source, At(name, GisSource::Open(path_, format_, run_)));
    format_ = source.format;
    GR_TRY(SettleOptions());
    if (format_ == Format::kRaster) return At(name, ReadGisRaster(source, options_, role_));
    GR_ASSIGN(Features features, At(name, ReadGisFeatures(source, role_ == Role::kTerrain)));
    return At(name, MapOfFeatures(std::move(features), options_, role_, run_.first));
  }

  absl::StatusOr<DecodedMap> ReadText() {
    using enum Format;
    GR_ASSIGN(LineReader lines, LineReader::Open(files_, path_));
    GR_ASSIGN(const absl::string_view start, lines.Peek());
    if (format_ == kAuto) {
      GR_TRY(At(lines.name(), CheckIsPlainText(start)));
      format_ = FormatOfOwnText(start);
    }
    GR_TRY(SettleOptions((format_ == kPicture || format_ == kMovingAi) && !FirstIs(format_)));
    if (format_ == kPicture) return Decoded(ReadPicture(std::move(lines), options_));
    if (format_ == kMatrix) return Decoded(ReadMatrix(std::move(lines), options_));
    if (format_ == kMovingAi) return Decoded(ReadMovingAi(std::move(lines), options_));
    if (format_ == kEsri) {
      GR_ASSIGN(const Crs crs, ReadPrj(path_, run_));
      return ReadEsriGrid(std::move(lines), options_, crs);
    }
    const bool has_own_bounds = role_ == Role::kFloor && (options_.bounds || StatesBounds(start));
    if (role_ != Role::kFirst && !has_own_bounds) options_.bounds = run_.first->map.bounds();
    return ReadList(std::move(lines), options_, role_ != Role::kFirst);
  }

  Format FormatOfOwnText(absl::string_view start) const {
    const ReadOptions& all = run_.options;
    if (role_ == Role::kFirst) return FormatOfText(start, all);
    const ReadOptions as_grid = OptionsFor(Format::kMatrix, role_, false, run_);
    // A floor may be of any width.
    if (role_ == Role::kFloor && FirstIs(FormatOfText(start, as_grid))) return run_.formats[0];
    return FormatOfAddedText(start, as_grid, run_.first->map.bounds().width());
  }

  const std::string& path_;
  const Role role_;
  ReadRun& run_;
  Files& files_;
  Format format_;
  ReadOptions options_;  // Those that suit this file.
};

// The same grid, with its first cell at the corner of `bounds`.
absl::StatusOr<Map> Moved(const Map& map, const Rect& bounds) {
  const Rect& own = map.bounds();
  if (own.width() != bounds.width() || own.height() != bounds.height() || map.legend().frame) {
    return OwnBoundsError(own);
  }
  assert(own.low() == Point{});
  const auto move = [&](Point p) { return Point{p.x + bounds.x1, p.y + bounds.y1}; };
  std::vector<Rect> rects = map.ToRects();
  const auto move_rect = [&](Rect& rect) {
    rect = Rect::OfCorners(move(rect.low()), move(rect.high()));
  };
  std::ranges::for_each(rects, move_rect);
  Legend legend = map.legend();
  if (legend.zones != nullptr) {
    std::vector<Zone> zones = *legend.zones;
    std::ranges::for_each(zones, move_rect, &Zone::rect);
    legend.zones = std::make_shared<const std::vector<Zone>>(std::move(zones));
  }
  if (legend.start) legend.start = move(*legend.start);
  if (legend.goal) legend.goal = move(*legend.goal);
  for (Point& goal : legend.goals) goal = move(goal);
  return Obstacles::OfSorted(rects).ToMap(bounds, legend);
}

absl::Status PutOnGlobe(DecodedMap& decoded) {
  std::optional<Frame>& frame = decoded.map.legend().frame;
  if (!frame || decoded.crs.kind == Crs::Kind::kLocalMetres ||
      decoded.crs.kind == Crs::Kind::kProjected)
    return Invalid("`surface=globe` needs a map whose frame is in degrees");
  frame->surface = Surface::kGlobe;
  return CheckGlobe(decoded.map.bounds(), *frame);
}

}  // namespace

const char* NameOf(Format format) { return kFormats.at(static_cast<size_t>(format)); }

absl::StatusOr<Format> ParseFormat(const std::string& name) {
  return ParseName<Format>(name, kFormats);
}

Format FormatOfName(const std::string& path) {
  using enum Format;
  static constexpr auto kExtensions = std::to_array<std::pair<Format, absl::string_view>>({
      {kIndex, ".gri"},
      {kMovingAi, ".map"},
      {kImage, ".png .pgm .ppm .pbm .pnm .bmp .jpg .jpeg"},
      {kRos, ".yaml .yml"},
      {kNpy, ".npy .npz"},
      {kJson, ".json"},
      {kGeoJson, ".geojson .geojsonl .geojsons .geojsonseq .jsonl .ndjson"},
      {kTiled, ".tmx .tmj"},
      {kEsri, ".asc"},
      {kRaster,
       ".tif .tiff .gtiff .img .hgt .dem .dt0 .dt1 .dt2 .bil .bip .bsq .flt .jp2 .grd .sdat .rst "
       ".ers .grib .grib2 .grb .grb2 .h5 .hdf .bag"},
      {kVector, ".shp .shz .fgb .gml .kml .kmz .gpx .mif .dxf .topojson"},
      {kGdal, ".gpkg .sqlite .vrt .nc .adf .gdb .zarr .mbtiles .zip"},
  });
  const std::string extension = ExtensionOf(path);
  for (const auto& [format, known] : kExtensions) {
    if (std::ranges::count(Words(known), extension) > 0) return format;
  }
  return kAuto;
}

Format FormatOf(const std::string& path, const ReadOptions& options) {
  return options.format == Format::kAuto ? FormatOfName(path) : options.format;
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

absl::StatusOr<DecodedMap> ReadMapFile(const std::string& path, Role role, ReadRun& run) {
  const ReadOptions& options = run.options;
  GR_ASSIGN(DecodedMap decoded, MapReader(path, role, run).Read());
  decoded.path = path;
  decoded.map.legend().crs = decoded.crs.name;
  if (role != Role::kFirst && role != Role::kFloor) return decoded;
  if (options.bounds && *options.bounds != decoded.map.bounds()) {
    GR_ASSIGN(decoded.map, At(DisplayName(path), Moved(decoded.map, *options.bounds)));
  }
  if (GoesOnGlobe(decoded.crs, options, role)) GR_TRY(At(DisplayName(path), PutOnGlobe(decoded)));
  return decoded;
}

}  // namespace gridreach
