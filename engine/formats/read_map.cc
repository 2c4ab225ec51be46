// Chooses a map's reader, and applies the options that are common to all.

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/str_split.h"
#include "base/names.h"
#include "base/progress.h"
#include "compress/sweep.h"
#include "formats/image.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr std::array kFormats = {"auto", "list", "picture", "matrix", "movingai", "image", "ros",
                                 "gri",  "npy",  "json",    "tiled",  "geojson",  "asc"};

Format FormatOfText(absl::string_view start, const ReadOptions& options) {
  if (options.blocked.empty()) {
    const bool has_digits = start.find_first_of("0123456789", start.find('\n')) < start.size();
    const bool has_terrain = !options.costs.empty() && !has_digits;
    return has_terrain || LooksLikePicture(start) ? Format::kPicture : Format::kList;
  }
  // The last line is past any title. Among tiles that are not numbers, spaces may be free cells.
  start = start.substr(0, start.find_last_not_of(" \t\n") + 1);
  const absl::string_view row = start.substr(start.rfind('\n') + 1);
  const bool numeric = std::ranges::any_of(
      options.blocked, [](const std::string& value) { return StartsLikeNumber(value); });
  const bool separated = SeparatorOf(row) != ' ' || (numeric && Words(row).size() > 1);
  return separated ? Format::kMatrix : Format::kPicture;
}

absl::StatusOr<Map> ReadLoneImage(const std::string& path, const ReadOptions& options) {
  for (const char* extension : {".yaml", ".yml", ".YAML", ".YML"}) {
    const std::string yaml = std::filesystem::path(path).replace_extension(extension);
    std::error_code ignored;
    if (options.format == Format::kAuto && std::filesystem::exists(yaml, ignored)) {
      return Invalid(path, ": this image belongs to the ROS map ", yaml, ", and would read ",
                     "differently alone; open that, or pass `format=image`");
    }
  }
  return ReadImage(path, IsDark, /*bottom_up=*/false);
}

// Settles `format`, if that is kAuto.
absl::StatusOr<Map> ReadAs(Format& format, const std::string& path, const ReadOptions& options) {
  if (format == Format::kImage || format == Format::kRos) {
    GR_TRY(CheckOptions(path, format, options));
    return format == Format::kRos ? ReadRos(path, options) : ReadLoneImage(path, options);
  }
  GR_ASSIGN(LineReader lines, LineReader::Open(path));
  if (format == Format::kAuto) {
    GR_ASSIGN(const absl::string_view start, lines.Peek());
    if (absl::StartsWith(start, "<?xml") ||
        (absl::StartsWith(start, "{") && absl::StrContains(start, "\":"))) {
      return Invalid(lines.name(), ": XML and JSON are not map formats; export the layer as CSV");
    }
    format = FormatOfText(start, options);
  }
  GR_TRY(CheckOptions(path, format, options));
  if (format == Format::kPicture) return ReadPicture(std::move(lines), options);
  if (format == Format::kMatrix) return ReadMatrix(std::move(lines), options);
  if (format == Format::kMovingAi) return ReadMovingAi(std::move(lines), options);
  return ReadList(std::move(lines), options);
}

// The same grid, with its first cell at the corner of `bounds`.
absl::StatusOr<Map> Moved(const Map& map, const Rect& bounds) {
  const Rect& own = map.bounds();
  if (own.width() != bounds.width() || own.height() != bounds.height() || map.legend().frame) {
    return OwnBoundsError(own);
  }
  const auto move = [&](Point p) { return Point{p.x + bounds.x1, p.y + bounds.y1}; };
  Map moved(bounds);
  for (const Point cell : map.cells()) moved.Block(move(cell));
  for (const Rect& r : map.rects()) moved.Block(Rect::OfCorners(move(r.low()), move(r.high())));
  Legend& legend = moved.legend() = map.legend();
  if (legend.start) legend.start = move(*legend.start);
  if (legend.goal) legend.goal = move(*legend.goal);
  return moved;
}

absl::StatusOr<Map> Inverted(const Map& map, int64_t max_rooms) {
  GR_ASSIGN(const std::vector<Rect> rest,
            Complement(map.bounds(), Obstacles::Of(map).AsRects(), max_rooms));
  GR_TRY(CheckObstacleCount(std::ssize(rest)));
  return Obstacles::OfSorted(rest).ToMap(map.bounds(), map.legend());
}

}  // namespace

absl::StatusOr<Format> ParseFormat(const std::string& name) {
  return ParseName<Format>(name, kFormats);
}

Format FormatOfName(const std::string& path) {
  const std::string extension = ExtensionOf(path);
  if (extension == ".gri") return Format::kIndex;
  if (extension == ".map") return Format::kMovingAi;
  if (extension == ".png" || extension == ".pgm") return Format::kImage;
  if (extension == ".yaml" || extension == ".yml") return Format::kRos;
  return Format::kAuto;
}

Model ChooseModel(const ReadOptions& options, const Model& stored, const Legend& legend) {
  return options.model.Over(stored, options.radius_in_cells ? 1 : legend.cell_size());
}

Format FormatOf(const std::string& path, const ReadOptions& options) {
  return options.format == Format::kAuto ? FormatOfName(path) : options.format;
}

absl::Status CheckOptions(const std::string& path, Format format, const ReadOptions& options) {
  const bool tiles =
      format == Format::kPicture || format == Format::kMatrix || format == Format::kMovingAi;
  const char* flag = nullptr;
  if (!options.columns.empty() && format != Format::kList) flag = "`columns`";
  if (options.clip && format != Format::kList) flag = "`clip`";
  if (!options.blocked.empty() && !tiles) flag = "`blocked`";
  if (!options.costs.empty() && !tiles) flag = "`costs`";
  if (options.unknown_is_free && format != Format::kRos) flag = "`unknown`";
  if (options.invert && format == Format::kIndex) flag = "`invert`";
  if (flag == nullptr) return options.bounds ? CheckBounds(*options.bounds) : absl::OkStatus();
  return Invalid(DisplayName(path), ": ", flag, " does not apply to the format '",
                 kFormats.at(static_cast<size_t>(format)), "'",
                 format == Format::kIndex ? "; give it when making the index" : "");
}

absl::Status OwnBoundsError(const Rect& own) {
  return Invalid("the file has its own bounds, ", ToString(own), "; leave out `size` and `bounds`");
}

absl::StatusOr<Map> ReadMapFile(const std::string& path, const ReadOptions& options) {
  Format format = FormatOf(path, options);
  GR_ASSIGN(Map map, ReadAs(format, path, options));
  if (options.report != nullptr) {
    // With these, the file holds more than the map, or something else.
    const bool reinterpreted = options.invert || options.clip || !options.columns.empty() ||
                               !options.blocked.empty() || !options.costs.empty() ||
                               options.costs_are_values;
    options.report->format = format;
    options.report->AddFile(path, reinterpreted ? Format::kAuto : format);
  }
  if (options.bounds && *options.bounds != map.bounds()) {
    GR_ASSIGN(map, At(DisplayName(path), Moved(map, *options.bounds)));
  }
  if (options.invert) return Inverted(map, options.max_rooms);
  return map;
}

}  // namespace gridreach
