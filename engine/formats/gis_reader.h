// The formats that GDAL reads. Errors do not name the file.

#pragma once

#include <memory>
#include <string>

#include "formats/features.h"
#include "formats/gis.h"

namespace gridreach {

inline bool NeedsGdal(Format format) {
  return format == Format::kGdal || format == Format::kRaster || format == Format::kVector;
}

absl::Status ToStatus(const GisError& error);

// A file, with the band or the layers that are to be read.
struct GisSource {
  // `format` is kRaster, kVector, or kGdal for either.
  static absl::StatusOr<GisSource> Open(const std::string& path, Format format, ReadRun& run);

  Crs CrsOf(const GisCrs& crs) const;

  std::string path;
  const Gis* gis = nullptr;
  std::unique_ptr<GisFile> file;
  Format format = Format::kRaster;
  std::vector<size_t> chosen;
};

absl::StatusOr<DecodedMap> ReadGisRaster(const GisSource& source, const ReadOptions& options,
                                         Role role);
absl::StatusOr<Features> ReadGisFeatures(const GisSource& source, bool with_costs);

}  // namespace gridreach
