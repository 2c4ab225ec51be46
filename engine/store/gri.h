#pragma once

#include <string>

#include "gridreach/io.h"

namespace gridreach {

absl::StatusOr<Index> ReadGri(const std::string& path, const ReadOptions& options);

}  // namespace gridreach
