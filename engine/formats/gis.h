// What the GDAL module gives. engine/gdal implements it, and engine/system loads that.
//
// The module and its caller may each have their own C++ runtime, and only the caller has Abseil. So
// nothing here throws, and an error is plain text.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridreach/shapes.h"

namespace gridreach {

// None for success.
using GisError = std::optional<std::string>;

// From a column and a row, counted at the corners, to the world: x = t[0] + t[1] column + t[2] row,
// and y = t[3] + t[4] column + t[5] row.
using GeoTransform = std::array<double, 6>;

struct GisCrs {
  std::string name;  // A code such as "EPSG:32633", or else WKT. Empty if there is none.
  bool is_geographic = false;
};

struct GisContents {
  std::vector<std::string> parts;   // Rasters that are opened on their own, as NetCDF's variables.
  std::vector<std::string> bands;   // Their numbers. An alpha band is a mask, and is left out.
  std::vector<std::string> layers;  // Those that have shapes.
  std::vector<std::string> files;   // All that belong to it.
};

enum class SampleType : uint8_t { kUint8, kInt8, kUint16, kInt16, kInt32, kFloat32, kFloat64 };

struct GisBand {
  int32_t width = 0;
  int32_t height = 0;
  SampleType type = SampleType::kFloat64;
  int32_t rows_per_read = 1;  // As suits the file's blocks.
  bool has_mask = false;
  std::optional<double> no_data;  // As it is stored, before scaling.
  double scale = 1;
  double offset = 0;
  std::optional<GeoTransform> transform;
  bool has_control_points = false;  // Or anything else that places it, but is no grid.
  GisCrs crs;
};

class GisFile {
 public:
  virtual ~GisFile() = default;

  virtual const GisContents& contents() const = 0;
  // Each `place` is in a list of contents(). After OpenPart, those are the part's.
  virtual GisError OpenPart(size_t place) = 0;

  virtual GisError OpenBand(size_t place, GisBand& band) = 0;
  // Reads whole rows of that band, in the background. `mask` is 0 where there is no data; it is
  // null if the band has none.
  virtual void StartRows(int32_t first, int32_t count, void* samples, uint8_t* mask) = 0;
  virtual GisError WaitForRows() = 0;

  virtual GisError OpenLayer(size_t place, GisCrs& crs) = 0;
  // Appends some more of that layer's shapes, and for each its field "cost" unless `costs` is null.
  virtual GisError ReadShapes(std::vector<Shape>& shapes, std::vector<double>* costs,
                              bool& more) = 0;
};

// A GeoTIFF that is being made, in a temporary file.
class GisOutput {
 public:
  struct Layout {
    int32_t width = 0;
    int32_t height = 0;
    SampleType type = SampleType::kFloat64;
    double no_data = 0;
    std::optional<GeoTransform> transform;
    std::string crs;
  };
  static constexpr int32_t kTileSide = 256;

  virtual ~GisOutput() = default;

  // `part` is of whole tiles. With `is_flipped`, its last row comes first in `samples`.
  virtual GisError Write(const Rect& part, const void* samples, bool is_flipped) = 0;
  // The next bytes of the finished file, or none at its end. Nothing may be written after this.
  virtual GisError Read(std::string& bytes) = 0;
};

class Gis {
 public:
  virtual ~Gis() = default;

  // `path` is absolute, perhaps after GDAL's prefix for an archive.
  virtual GisError Open(const std::string& path, std::unique_ptr<GisFile>& file) const = 0;
  // The files in it, and its folders with a slash at the end, at any depth.
  virtual GisError ListArchive(const std::string& path, std::vector<std::string>& names) const = 0;
  virtual GisError CreateGeoTiff(const GisOutput::Layout& layout,
                                 std::unique_ptr<GisOutput>& output) const = 0;
  // Whether two names, as in GisCrs, mean one system.
  virtual bool IsSameCrs(const std::string& a, const std::string& b) const = 0;
};

// The module's one export. Its number changes with anything above, so a stale module is refused.
inline constexpr const char* kGisEntry = "GridreachGis1";
extern "C" const Gis* GridreachGis1();

}  // namespace gridreach
