// The module's entry, and its coordinate systems.

#include "gdal/module.h"

#include <cmath>
#include <numbers>

#include "gdal/offline_thread.h"

namespace gridreach {
namespace {

class Gdal : public Gis {
 public:
  GisError Open(const std::string& path, std::unique_ptr<GisFile>& file) const override {
    return OpenGdalFile(path, file);
  }

  GisError ListArchive(const std::string& path, std::vector<std::string>& names) const override {
    return OfflineThread().Run([&] {
      const CPLStringList found(VSIReadDirRecursive(path.c_str()));
      for (int i = 0; i < found.size(); ++i) names.emplace_back(found[i]);
    });
  }

  GisError CreateGeoTiff(const GisOutput::Layout& layout,
                         std::unique_ptr<GisOutput>& output) const override {
    return CreateGdalTiff(layout, output);
  }

  bool IsSameCrs(const std::string& a, const std::string& b) const override {
    bool is_same = false;
    OfflineThread().Run([&] {
      // A file's x is its easting or longitude, whatever order its system gives the axes.
      constexpr std::array<const char*, 3> kOptions = {
          "IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
          "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"};
      const OGRSpatialReference other = SystemNamed(b);
      is_same = SystemNamed(a).IsSame(&other, kOptions.data()) != 0;
    });
    return is_same;
  }
};

}  // namespace

GDALDataType GdalTypeOf(SampleType type) {
  constexpr std::array kTypes = {GDT_Byte,  GDT_Byte,    GDT_UInt16, GDT_Int16,
                                 GDT_Int32, GDT_Float32, GDT_Float64};
  return kTypes.at(static_cast<size_t>(type));
}

GisCrs CrsOf(const OGRSpatialReference* system) {
  // A GeoPackage has systems that are called "Undefined", for layers that have none.
  if (system == nullptr || system->IsEmpty() || system->IsLocal() != 0 ||
      (system->GetName() != nullptr && STARTS_WITH_CI(system->GetName(), "Undefined"))) {
    return {};
  }
  OGRSpatialReference flat = *system;
  if (flat.GetAxesCount() > 2) flat.DemoteTo2D(nullptr);
  GisCrs crs = {.is_geographic = flat.IsGeographic() != 0};
  Require(
      !crs.is_geographic || std::abs(flat.GetAngularUnits() * 180 / std::numbers::pi - 1) < 1e-6,
      "its angles are not in degrees; convert it by gdalwarp or ogr2ogr, with -t_srs EPSG:4326");
  const char* const authority = flat.GetAuthorityName(nullptr);
  const char* const code = flat.GetAuthorityCode(nullptr);
  if (authority != nullptr && code != nullptr) {
    crs.name = std::string(authority) + ":" + code;
    return crs;
  }
  constexpr std::array<const char*, 3> kOptions = {"FORMAT=WKT2_2019", "MULTILINE=NO"};
  char* text = nullptr;
  if (flat.exportToWkt(&text, kOptions.data()) == OGRERR_NONE) crs.name = text;
  CPLFree(text);
  return crs;
}

OGRSpatialReference SystemNamed(const std::string& name) {
  // A name comes from a file, so it may not lead to another.
  constexpr std::array<const char*, 3> kOptions = {"ALLOW_NETWORK_ACCESS=NO",
                                                   "ALLOW_FILE_ACCESS=NO"};
  OGRSpatialReference system;
  Require(system.SetFromUserInput(name.c_str(), kOptions.data()) == OGRERR_NONE,
          "GDAL does not know the map's coordinate system");
  system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return system;
}

extern "C" [[gnu::visibility("default")]] const Gis* GridreachGis1() {
  static const Gdal* const gdal = new Gdal;
  return gdal;
}

}  // namespace gridreach
