// What a map's coordinates mean, as far as its file says. Nothing is ever projected.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gridreach/io.h"

namespace gridreach {

struct Crs {
  enum class Kind : uint8_t {
    kUnknown,
    kLikelyDegrees,  // GeoJSON that names no system, and whose numbers could be degrees.
    kDegrees,
    kLocalMetres,  // A robot's map.
    kProjected,
  };

  // From a name such as "urn:ogc:def:crs:EPSG::3857" or "EPSG:4326", or from WKT.
  static Crs Named(absl::string_view text);
  // Of a map that was saved.
  static Crs Of(const Legend& legend);

  Kind kind = Kind::kUnknown;
  std::string name;          // As in Legend::crs.
  const Gis* gis = nullptr;  // If GDAL read the file. It knows the many names of one system.
};

// The error gives the command that mends `path`, the file of `added`.
absl::Status CheckSameCrs(const Crs& first, const Crs& added, const std::string& path,
                          Format format);

// The name for a GeoJSON file's "crs" member, or "" if it needs none.
std::string GeoJsonCrsName(const Legend& legend);

// One word for a POSIX shell.
std::string ShellWord(absl::string_view text);

}  // namespace gridreach
