// What the module's files share. All but the first two run on an OfflineThread, and fail by
// throwing.

#pragma once

#include <gdal_priv.h>
#include <ogr_geometry.h>
#include <ogr_spatialref.h>

#include <stdexcept>

#include "formats/gis.h"

namespace gridreach {

GisError OpenGdalFile(const std::string& path, std::unique_ptr<GisFile>& file);
GisError CreateGdalTiff(const GisOutput::Layout& layout, std::unique_ptr<GisOutput>& output);

inline void Require(bool condition, const std::string& failure) {
  if (!condition) throw std::runtime_error(failure);
}

GDALDataType GdalTypeOf(SampleType type);

// Heights are left out. `system` may be null.
GisCrs CrsOf(const OGRSpatialReference* system);
OGRSpatialReference SystemNamed(const std::string& name);

// Curves become straight pieces.
void AddShapes(const OGRGeometry& geometry, std::vector<Shape>& shapes);

}  // namespace gridreach
