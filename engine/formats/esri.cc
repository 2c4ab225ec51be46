// ESRI ASCII grids: a header of keywords, and then the values, from the top row. Line breaks among
// the values mean nothing.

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
  double no_data = -9999;  // The format's default.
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

absl::StatusOr<EsriHeader> EsriHeaderOf(const EsriKeys& keys) {
  const auto either = [&](const std::string& key,
                          const std::string& other) -> absl::StatusOr<double> {
    if (keys.contains(key) != keys.contains(other))
      return keys.at(keys.contains(key) ? key : other);
    if (keys.contains(key)) return Invalid("the header has both ", key, " and ", other);
    return Invalid("an ESRI grid's header needs ", key, "; `format` names another format");
  };
  EsriHeader header;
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
    return Invalid("the cells are ", dx, " by ", dy, ", but must be square; resample the grid");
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

absl::Status AddEsriValues(absl::string_view line, const EsriHeader& header, NumberCache& cache,
                           GridBuilder& grid) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  for (const char* end = line.begin();;) {
    const char* const begin = std::find_if_not(end, line.end(), is_blank);
    if (begin == line.end()) return absl::OkStatus();
    end = std::find_if(begin, line.end(), is_blank);
    const absl::string_view word(begin, end - begin);
    const std::optional<double> number = ToEsriNumber(word);
    if (!number) return Invalid(Quoted(word), " is not a number");
    if (grid.rows() == header.height) {
      return Invalid("there are more values than the header's ", header.width, "x", header.height);
    }
    GR_TRY(cache.Add(*number, grid));
    if (grid.column() == header.width) GR_TRY(grid.EndRow());
  }
}

}  // namespace

absl::StatusOr<Map> ReadEsriGrid(LineReader lines, const ReadOptions& options) {
  GR_ASSIGN(const EsriKeys keys, ReadEsriKeys(lines));
  GR_ASSIGN(const EsriHeader header, At(lines.name(), EsriHeaderOf(keys)));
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
  return map;
}

}  // namespace gridreach
