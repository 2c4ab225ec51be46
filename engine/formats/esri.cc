// The ASCII grids of ESRI and of GRASS: a header of keywords, and then the values, from the top
// row. Line breaks among the values mean nothing. GDAL is no help with GRASS's: it reads a null as
// 0.

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "formats/numbers.h"
#include "formats/readers.h"
#include "text/fields.h"

namespace gridreach {
namespace {

// ArcGIS writes a decimal comma where the locale has one.
std::optional<double> ToEsriNumber(absl::string_view word) { return ToFloat(word, ';'); }

struct EsriHeader {
  int64_t width = 0;
  int64_t height = 0;
  Frame frame;
  double no_data = -9999;                // The format's default.
  std::optional<std::string> null_word;  // What GRASS writes for no data.
  double multiplier = 1;
  bool is_in_degrees = false;
};

using EsriKeys = std::map<std::string, double>;

// Stops before the first line of values.
absl::StatusOr<EsriKeys> ReadEsriKeys(LineReader& lines) {
  constexpr std::array kKeys = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  for (EsriKeys keys;;) {
    GR_ASSIGN(const absl::string_view rest, lines.Peek());
    const absl::string_view line = rest.substr(0, rest.find('\n'));
    const Fields words = absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (rest.empty() || (!words.empty() && ToEsriNumber(words[0]))) return keys;
    lines.Skip(line.size() + 1, 1);
    if (words.empty()) continue;
    const std::string key = absl::AsciiStrToLower(words[0]);
    if (words.size() != 2 || std::ranges::count(kKeys, key) == 0) {
      return lines.Error(Quoted(line), " is not a line of an ESRI grid, such as 'ncols 100'; ",
                         "`format` names another format");
    }
    const std::optional<double> value = ToEsriNumber(words[1]);
    if (!value) return lines.Error(Quoted(words[1]), " is not a number");
    if (!keys.emplace(key, *value).second) return lines.Error(key, " is given twice");
  }
}

absl::StatusOr<EsriHeader> EsriHeaderOf(const EsriKeys& keys, const std::string& path,
                                        EsriHeader header) {
  const auto either = [&](const std::string& key,
                          const std::string& other) -> absl::StatusOr<double> {
    if (keys.contains(key) != keys.contains(other))
      return keys.at(keys.contains(key) ? key : other);
    if (keys.contains(key)) return Invalid("the header has both ", key, " and ", other);
    return Invalid("an ESRI grid's header needs ", key, "; `format` names another format");
  };
  for (const auto& [key, side] : {std::pair("ncols", &header.width), {"nrows", &header.height}}) {
    GR_ASSIGN(const double count, either(key, ""));
    if (!(count >= 1 && count <= 1e18) || count != std::floor(count)) {
      return Invalid(key, " must be a whole number, 1 or more");
    }
    *side = static_cast<int64_t>(count);
  }
  GR_ASSIGN(const double dx, either("cellsize", "dx"));
  GR_ASSIGN(const double dy, either("cellsize", "dy"));
  // They may differ by rounding, if that adds up to less than a hundredth of a cell.
  if (std::abs(dx - dy) * static_cast<double>(header.height) > std::abs(dx) / 100 ||
      std::isnan(dy)) {
    const double side = std::min(dx, dy);
    return Invalid("the cells are ", dx, " by ", dy,
                   ", but must be square; resample it with: gdalwarp -tr ", side, " ", side, " ",
                   ShellWord(path), " square.tif");
  }
  GR_ASSIGN(const double x, either("xllcorner", "xllcenter"));
  GR_ASSIGN(const double y, either("yllcorner", "yllcenter"));
  header.frame = {.resolution = dx,
                  .origin = {keys.contains("xllcenter") ? x - dx / 2 : x,
                             keys.contains("yllcenter") ? y - dx / 2 : y}};
  GR_TRY(header.frame.Check());
  if (keys.contains("nodata_value")) header.no_data = keys.at("nodata_value");
  return header;
}

// GRASS writes an angle as 45:30:15N, with or without its minutes and seconds.
std::optional<double> ToGrassAngle(absl::string_view text) {
  if (text.empty() || !absl::StrContains("NSEWnsew", text.back())) return std::nullopt;
  double unit = absl::StrContains("NEne", text.back()) ? 1 : -1;
  double degrees = 0;
  for (const absl::string_view part : absl::StrSplit(text.substr(0, text.size() - 1), ':')) {
    degrees += ToNumber(part).value_or(NAN) * unit;
    unit /= 60;
  }
  return degrees;
}

// Says the same in ESRI's words, and sets what those have none for. Stops before the values.
absl::StatusOr<EsriKeys> ReadGrassKeys(LineReader& lines, EsriHeader& header) {
  constexpr std::array kNeeded = {"north", "south", "east", "west", "rows", "cols"};
  header.null_word = "*";
  header.no_data = NAN;
  EsriKeys keys;
  while (true) {
    GR_ASSIGN(const absl::string_view rest, lines.Peek());
    const absl::string_view line = rest.substr(0, rest.find('\n'));
    const size_t colon = line.find(':');
    if (colon == absl::string_view::npos && (rest.empty() || !Words(line).empty())) break;
    lines.Skip(line.size() + 1, 1);
    if (colon == absl::string_view::npos) continue;
    const std::string key =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(line.substr(0, colon)));
    const absl::string_view text = absl::StripAsciiWhitespace(line.substr(colon + 1));
    if (key == "null") header.null_word = std::string(text);
    if (key == "null" || key == "type") continue;
    const std::optional<double> angle = ToGrassAngle(text);
    const double value = angle.value_or(ToEsriNumber(text).value_or(NAN));
    header.is_in_degrees |= angle.has_value();
    if (!std::isfinite(value) || (key != "multiplier" && std::ranges::count(kNeeded, key) == 0)) {
      return lines.Error(Quoted(line), " is not a line of a GRASS grid, such as 'rows: 100'");
    }
    if (!keys.emplace(key, value).second) return lines.Error(key, " is given twice");
  }
  for (const char* key : kNeeded) {
    if (!keys.contains(key)) return Invalid(lines.name(), ": a GRASS grid's header needs ", key);
  }
  if (keys.contains("multiplier")) header.multiplier = keys["multiplier"];
  if (header.is_in_degrees && keys["east"] <= keys["west"]) keys["east"] += 360;
  return EsriKeys{{"ncols", keys["cols"]},
                  {"nrows", keys["rows"]},
                  {"xllcorner", keys["west"]},
                  {"yllcorner", keys["south"]},
                  {"dx", (keys["east"] - keys["west"]) / keys["cols"]},
                  {"dy", (keys["north"] - keys["south"]) / keys["rows"]}};
}

absl::Status AddEsriValues(absl::string_view line, const EsriHeader& header, NumberCache& cache,
                           GridBuilder& grid) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  for (const char* end = line.begin();;) {
    const char* const begin = std::find_if_not(end, line.end(), is_blank);
    if (begin == line.end()) return absl::OkStatus();
    end = std::find_if(begin, line.end(), is_blank);
    const absl::string_view word(begin, end - begin);
    const std::optional<double> number = word == header.null_word ? NAN : ToEsriNumber(word);
    if (!number) return Invalid(Quoted(word), " is not a number");
    if (grid.rows() == header.height) {
      return Invalid("there are more values than the header's ", header.width, "x", header.height);
    }
    GR_TRY(cache.Add(*number * header.multiplier, grid));
    if (grid.column() == header.width) GR_TRY(grid.EndRow());
  }
}

}  // namespace

absl::StatusOr<Crs> ReadPrj(const std::string& grid_path, ReadRun& run) {
  constexpr int64_t kLongestWkt = 1 << 15;
  for (const char* extension : {".prj", ".PRJ"}) {
    const std::string path = WithExtension(grid_path, extension);
    if (!run.files.Exists(path)) continue;
    if (run.options.report != nullptr) run.options.report->AddFile(path, Format::kAuto, run.files);
    GR_ASSIGN(LineReader lines, LineReader::Open(run.files, path));
    GR_ASSIGN(const std::string text, lines.ReadRest(kLongestWkt));
    if (absl::StrContains(text, "CS[") || absl::StrContains(text, "CRS[")) return Crs::Named(text);
  }
  return Crs();
}

bool IsGrassGrid(absl::string_view start) {
  return absl::StartsWithIgnoreCase(absl::StripLeadingAsciiWhitespace(start), "north:");
}

absl::StatusOr<DecodedMap> ReadEsriGrid(LineReader lines, const ReadOptions& options, Crs crs) {
  EsriHeader header;
  GR_ASSIGN(const absl::string_view start, lines.Peek());
  GR_ASSIGN(const EsriKeys keys,
            IsGrassGrid(start) ? ReadGrassKeys(lines, header) : ReadEsriKeys(lines));
  GR_ASSIGN(header, At(lines.name(), EsriHeaderOf(keys, lines.name(), header)));
  if (header.is_in_degrees) crs.kind = Crs::Kind::kDegrees;
  const OwnValues own = {.no_data = header.no_data, .needs_blocked = true};
  GR_ASSIGN(Palette palette, At(lines.name(), Palette::Make(options, own)));
  GridBuilder grid(palette.has_costs(), GridBuilder::Order::kFromLastRow);
  GR_TRY(At(lines.name(), grid.Expect(header.width, header.height)));
  NumberCache cache(palette);
  bool has_comma = false;
  bool has_point = false;
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) break;
    has_comma = has_comma || absl::StrContains(line, ',');
    has_point = has_point || absl::StrContains(line, '.');
    if (has_comma && has_point) {
      return lines.Error(
          "the values have both commas and points; only one can be the decimal mark");
    }
    const absl::Status added = AddEsriValues(line, header, cache, grid);
    if (!added.ok()) return At(lines.Location(), added);
  }
  if (grid.rows() < header.height) {
    return lines.Error("the file ends after ", grid.rows() * header.width + grid.column(),
                       " values, but the header says ", header.width, "x", header.height);
  }
  GR_TRY(At(lines.name(), palette.Finish()));
  GR_ASSIGN(Map map, At(lines.name(), grid.Finish()));
  map.legend().frame = header.frame;
  return DecodedMap{.map = std::move(map), .format = Format::kEsri, .crs = crs};
}

}  // namespace gridreach
