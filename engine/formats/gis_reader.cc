#include "formats/gis_reader.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "base/progress.h"
#include "map/terrain.h"
#include "text/fields.h"

namespace gridreach {
namespace {

// GDAL reads inside an archive if the path says that it is one. Of a ZIP's files, it is given the
// one that is a map.
absl::StatusOr<std::string> PathForGdal(const std::string& absolute, const Gis& gis,
                                        LayerChoice& layers) {
  if (absl::EndsWithIgnoreCase(absolute, ".gz")) return "/vsigzip/" + absolute;
  if (!absl::EndsWithIgnoreCase(absolute, ".zip")) return absolute;
  const std::string archive = "/vsizip/" + absolute;
  std::vector<std::string> names;
  GR_TRY(ToStatus(gis.ListArchive(archive, names)));
  for (std::string& name : names) name = std::string(absl::StripSuffix(name, "/"));
  std::erase_if(names, [](const std::string& name) {
    return !NeedsGdal(FormatOfName(name)) || name.starts_with("__MACOSX");
  });
  // Shapefiles side by side are the layers of one folder.
  const auto is_layer = [](const std::string& name) {
    return ExtensionOf(name) == ".shp" && !absl::StrContains(name, '/');
  };
  if (std::ranges::all_of(names, is_layer)) return archive;
  GR_ASSIGN(const size_t chosen, layers.ChooseOne(names, "map"));
  return absl::StrCat(archive, "/", names[chosen]);
}

// Settles whether cells or shapes are read, and which.
absl::Status Choose(GisSource& source, LayerChoice& layers) {
  const GisContents& contents = source.file->contents();
  const bool has_raster = !contents.bands.empty() || !contents.parts.empty();
  if (source.format == Format::kGdal) {
    const bool wants_shapes = !has_raster || !layers.Find(contents.layers).empty();
    const bool is_ambiguous = !wants_shapes && !contents.layers.empty() &&
                              layers.Find(contents.parts).empty() &&
                              layers.Find(contents.bands).empty();
    if (is_ambiguous) {
      return Invalid(
          "the file has both cells and shapes; give `format=raster`, or choose with `layer` among ",
          ListNames(contents.layers));
    }
    source.format = wants_shapes ? Format::kVector : Format::kRaster;
  }
  if (source.format == Format::kVector) {
    GR_ASSIGN(source.chosen, layers.Choose(contents.layers, "layer"));
    return absl::OkStatus();
  }
  if (!contents.parts.empty()) {
    GR_ASSIGN(const size_t part, layers.ChooseOne(contents.parts, "raster"));
    GR_TRY(ToStatus(source.file->OpenPart(part)));
  }
  GR_ASSIGN(source.chosen.emplace_back(), layers.ChooseOne(contents.bands, "band"));
  return absl::OkStatus();
}

}  // namespace

absl::Status ToStatus(const GisError& error) {
  if (!error) return absl::OkStatus();
  std::string text = error->substr(0, 1000);
  // Backticks would mark an option's name.
  std::ranges::replace(text, '`', '\'');
  std::ranges::replace_if(text, absl::ascii_iscntrl, ' ');
  const auto has = [&](const char* sign) { return absl::StrContains(text, sign); };
  const bool is_remote = has("://") || has("onnect") || has("resolve host");
  return Invalid(absl::StripTrailingAsciiWhitespace(text),
                 is_remote ? "; gridreach opens no network source, so download it first" : "");
}

absl::StatusOr<GisSource> GisSource::Open(const std::string& path, Format format, ReadRun& run) {
  if (path == "-") return Invalid("GDAL reads only files, and not a stream");
  GisSource source = {.path = path, .format = format};
  GR_ASSIGN(source.gis, run.files.LoadGis());
  GR_ASSIGN(const std::string name,
            PathForGdal(run.files.LastingName(path), *source.gis, run.layers));
  GR_TRY(ToStatus(source.gis->Open(name, source.file)));
  if (ReadReport* const report = run.options.report) {
    for (const std::string& part : source.file->contents().files)
      report->AddFile(part, Format::kAuto, run.files);
  }
  GR_TRY(Choose(source, run.layers));
  return source;
}

Crs GisSource::CrsOf(const GisCrs& crs) const {
  if (crs.name.empty()) return {};
  return {crs.is_geographic ? Crs::Kind::kDegrees : Crs::Kind::kProjected, crs.name, gis};
}

absl::StatusOr<Features> ReadGisFeatures(const GisSource& source, bool with_costs) {
  Features features = {.format = Format::kVector, .path = source.path};
  for (const size_t layer : source.chosen) {
    const std::string place = "the layer " + Quoted(source.file->contents().layers[layer]);
    GisCrs own;
    GR_TRY(At(place, ToStatus(source.file->OpenLayer(layer, own))));
    const Crs crs = source.CrsOf(own);
    GR_TRY(At(place, CheckSameCrs(features.crs, crs, source.path, Format::kVector)));
    if (features.crs.name.empty()) features.crs = crs;
    for (bool more = true; more;) {
      GR_TRY(At(place, ToStatus(source.file->ReadShapes(
                           features.shapes, with_costs ? &features.costs : nullptr, more))));
      GR_TRY(Checkpoint("read", std::ssize(features.shapes)));
    }
  }
  for (const double cost : features.costs) GR_TRY(CheckCost(cost));
  return features;
}

}  // namespace gridreach
