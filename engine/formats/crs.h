// What a file says that its coordinates are. Nothing is ever projected, so this serves only to
// refuse a map that cannot be laid over another.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace gridreach {

struct Crs {
  enum class Kind : uint8_t {
    kUnknown,
    kLikelyDegrees,  // GeoJSON that names no system, and whose numbers could be degrees.
    kDegrees,
    kLocalMetres,  // A robot's map.
    kProjected,
  };

  // From a name such as "urn:ogc:def:crs:EPSG::3857" or "EPSG:4326".
  static Crs Named(absl::string_view name);

  Kind kind = Kind::kUnknown;
  std::string code;  // Such as "3857".
};

absl::Status CheckSameCrs(const Crs& first, const Crs& added);

}  // namespace gridreach
