// One reader a map format, each in a file of its own. read_map.cc chooses among them.

#pragma once

#include <string>

#include "gridreach/io.h"
#include "text/lines.h"

namespace gridreach {

// Each of these applies `invert` itself.
absl::StatusOr<Map> ReadList(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadPicture(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMovingAi(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadEsriGrid(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadNpy(const std::string& path, const ReadOptions& options);
absl::StatusOr<Map> ReadRos(const std::string& path, const ReadOptions& options);

// Whether a text that starts so is meant as a picture, though perhaps with a stray character.
bool LooksLikePicture(absl::string_view start);

// The format that the options or else the name ask for, or kAuto.
Format FormatOf(const std::string& path, const ReadOptions& options);

// Refuses an option that means nothing for the format.
absl::Status CheckOptions(const std::string& path, Format format, const ReadOptions& options);
absl::Status OwnBoundsError(const Rect& own);

// The map with these obstacles, which are inside `bounds` and come in any order; or with `invert`,
// the map with all the other cells.
absl::StatusOr<Map> MapOfRects(const Rect& bounds, std::vector<Rect> rects,
                               const ReadOptions& options);

// Reads any format but a saved index, and settles `format`. If the map is to be laid over `below`,
// a list takes its bounds from that, and GeoJSON its frame too.
absl::StatusOr<Map> ReadMapFile(const std::string& path, const ReadOptions& options, Format& format,
                                const Map* below = nullptr);

// Blocks the obstacles of `added`, which was read as `format`, on `map`.
absl::Status LayOver(Map& map, const Map& added, Format format, bool clip);

}  // namespace gridreach
