#include "formats/crs.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "formats/gis.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr const char* kWgs84 = "EPSG:4326";

bool IsWkt(absl::string_view name) { return absl::StrContains(name, '['); }

// WGS 84, NAD83, ETRS89 and GDA94 differ by a few metres at most.
bool IsLikeWgs84(absl::string_view name) {
  constexpr std::array kAlike = {kWgs84,      "EPSG:4979", "EPSG:4269", "EPSG:4258",
                                 "EPSG:4283", "OGC:CRS84", "OGC:CRS83"};
  return std::ranges::count(kAlike, name) > 0;
}

std::string Describe(const Crs& crs) {
  if (crs.kind == Crs::Kind::kLocalMetres) return "metres";
  if (crs.kind == Crs::Kind::kLikelyDegrees) return "degrees, since it has no \"crs\"";
  if (crs.name.empty()) return "degrees";
  // WKT gives its title first, in quotes.
  const std::vector<absl::string_view> pieces = absl::StrSplit(crs.name, absl::MaxSplits('"', 2));
  return absl::StrCat(crs.kind == Crs::Kind::kDegrees ? "degrees of " : "", "the crs ",
                      Quoted(pieces[pieces.size() > 2 ? 1 : 0]));
}

bool DifferInKind(const Crs& a, const Crs& b) {
  using enum Crs::Kind;
  if (a.kind == kDegrees) return b.kind == kLocalMetres || b.kind == kProjected;
  return a.kind == kLikelyDegrees && b.kind == kProjected;
}

bool Conflict(const Crs& a, const Crs& b) {
  if (a.name.empty() || b.name.empty()) return DifferInKind(a, b) || DifferInKind(b, a);
  if (a.name == b.name || (IsLikeWgs84(a.name) && IsLikeWgs84(b.name))) return false;
  if (const Gis* gis = a.gis != nullptr ? a.gis : b.gis) return !gis->IsSameCrs(a.name, b.name);
  // Only GDAL can tell whether some WKT is another name for the same.
  return a.kind != b.kind || (!IsWkt(a.name) && !IsWkt(b.name));
}

}  // namespace

Crs Crs::Named(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const std::string upper = absl::AsciiStrToUpper(text);
  if (IsWkt(text))
    return {upper.starts_with("GEOG") ? Kind::kDegrees : Kind::kProjected, std::string(text)};
  const std::string code = upper.substr(upper.find_last_of(":/") + 1);
  std::string authority = code.starts_with("CRS") ? "OGC" : "EPSG";
  for (const char* other : {"ESRI", "IGNF", "IAU_2015"}) {
    if (absl::StrContains(upper, other)) authority = other;
  }
  const std::string name = code == "CRS84" ? kWgs84 : absl::StrCat(authority, ":", code);
  return {IsLikeWgs84(name) ? Kind::kDegrees : Kind::kProjected, name};
}

Crs Crs::Of(const Legend& legend) {
  if (legend.crs.empty()) return {legend.is_globe() ? Kind::kLikelyDegrees : Kind::kUnknown};
  return {legend.is_globe() ? Kind::kDegrees : Named(legend.crs).kind, legend.crs};
}

absl::Status CheckSameCrs(const Crs& first, const Crs& added, const std::string& path,
                          Format format) {
  if (!Conflict(first, added)) return absl::OkStatus();
  const std::string target = ShellWord(first.name.empty() ? kWgs84 : first.name);
  std::string cure = "project one to match the other";
  if (first.kind != Crs::Kind::kLocalMetres &&
      (format == Format::kRaster || format == Format::kEsri)) {
    cure = absl::StrCat("project it with: gdalwarp -t_srs ", target, " ", ShellWord(path),
                        " projected.tif");
  } else if (first.kind != Crs::Kind::kLocalMetres &&
             (format == Format::kVector || format == Format::kGeoJson)) {
    cure = absl::StrCat("project it with: ogr2ogr -t_srs ", target, " projected.gpkg ",
                        ShellWord(path));
  }
  const bool is_guess =
      first.kind == Crs::Kind::kLikelyDegrees || added.kind == Crs::Kind::kLikelyDegrees;
  return Invalid("this map is in ", Describe(added), ", but the first is in ", Describe(first),
                 "; ", is_guess ? "if they do match, give both one \"crs\", and otherwise " : "",
                 cure);
}

std::string GeoJsonCrsName(const Legend& legend) {
  if (legend.crs.empty() || legend.crs == kWgs84 || legend.crs == "OGC:CRS84") return "";
  if (IsWkt(legend.crs)) return legend.crs;
  return absl::StrCat("urn:ogc:def:crs:", absl::StrReplaceAll(legend.crs, {{":", "::"}}));
}

std::string ShellWord(absl::string_view text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("/._-:+", c);
  };
  std::string word = absl::StrCat(absl::StartsWith(text, "-") ? "./" : "", text);
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", "'\\''"}}), "'");
}

}  // namespace gridreach
