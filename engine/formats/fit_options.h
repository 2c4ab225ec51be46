// Which of the reading options each of a run's files takes, and which suit none of them.

#pragma once

#include <span>
#include <string>

#include "formats/readers.h"

namespace gridreach {

const char* NameOf(Format format);
// Whether the format has shapes, not cells.
inline bool HasShapes(Format format) {
  return format == Format::kGeoJson || format == Format::kVector;
}
bool HasOtherFiles(const ReadOptions& options);

// The options for the next file. If it has walls of its own, as a picture has, `blocked` and
// `costs` that suit a first map of another kind are not meant for it.
ReadOptions OptionsFor(Format format, Role role, bool has_own_walls, const ReadRun& run);

// Refuses an option that means nothing for any of the formats: the map's, and then those of the
// other files. It passes until it has them all. `path` is the map's.
absl::Status CheckOptions(const std::string& path, std::span<const Format> formats,
                          const ReadOptions& options);

}  // namespace gridreach
