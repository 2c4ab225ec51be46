#pragma once

#include <string>

#include "gridreach/io.h"

namespace gridreach {

// Adds the links of a table to `map`. They are in the map's units, unless the options say cells.
absl::Status ReadLinks(const std::string& path, const ReadOptions& options, Map& map, Files& files);

}  // namespace gridreach
