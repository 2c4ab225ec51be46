#pragma once

#include "absl/status/status.h"
#include "gridreach/io.h"
#include "gridreach/units.h"
#include "text/table.h"

namespace gridreach {

// For a table of positions in a frame. A header such as "from_x (cm)" must not be read as metres.
absl::Status CheckUnits(const Table& table);

// Of a table whose rows are two points.
Schema SchemaOfQueries(const Units& units);

// As their namesakes in io.h, but a map with floors has a column for those.
absl::StatusOr<std::unique_ptr<QueryReader>> OpenQueryTable(const std::string& path,
                                                            const Rect& bounds, const Units& units,
                                                            int threads, Files& files);
absl::StatusOr<NamedPoints> ReadPointTable(const std::string& path, const Units& units,
                                           bool with_names, int threads, Files& files);
absl::StatusOr<std::vector<Rect>> ReadSourceTable(const std::string& path, const Units& units,
                                                  int threads, Files& files);

}  // namespace gridreach
