// What the files of this folder share. Nothing else in the library calls the operating system for
// files, so a port replaces this folder.

#pragma once

#include <string>

#include "gridreach/files.h"

namespace gridreach {

// What errno says, as kNotFound, kPermissionDenied or else kUnavailable.
absl::Status SystemError(absl::string_view verb, const std::string& name);

// As SystemFiles() promises.
absl::Status WriteSystemFile(const std::string& path, ByteProducer produce);

// Loads it on the first call, for good.
absl::StatusOr<const Gis*> LoadGisModule();

}  // namespace gridreach
