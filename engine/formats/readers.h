// One reader a map format, each in a file of its own. read_map.cc chooses among them.

#pragma once

#include <string>

#include "formats/crs.h"
#include "gridreach/io.h"
#include "map/shapes.h"
#include "text/lines.h"

namespace gridreach {

// A map, and what else its reader learned about the file.
struct DecodedMap {
  Map map;
  Format format = Format::kAuto;
  // Whether saving the map in the same format would keep all that the file holds.
  bool is_whole_file = false;
  Crs crs;
  Position far_corner = kNoFarCorner;  // As in ShapeGrid.
};

// Each of these applies `invert` itself. With `is_added`, the map is to be laid over another, and
// `columns` may be meant for that one.
absl::StatusOr<DecodedMap> ReadList(LineReader lines, const ReadOptions& options, bool is_added);
absl::StatusOr<Map> ReadPicture(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMovingAi(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadEsriGrid(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadNpy(Input input, const ReadOptions& options);
absl::StatusOr<Map> ReadRos(const std::string& path, const ReadOptions& options, Files& files);

// Whether a text that starts so is meant as a picture, though perhaps with a stray character.
bool LooksLikePicture(absl::string_view start);

// Whether a text that starts so has a list's "size" or "bounds" line.
bool StatesBounds(absl::string_view start);
// Whether a .npy that starts so is of booleans.
bool IsBooleanNpy(absl::string_view start);

// The format that the options or else the name ask for, or kAuto.
Format FormatOf(const std::string& path, const ReadOptions& options);

// Refuses an option that means nothing for any of the formats: the map's, and then those of the
// maps that are added. It passes until it has them all.
absl::Status CheckOptions(const std::string& path, std::span<const Format> formats,
                          const ReadOptions& options);
absl::Status OwnBoundsError(const Rect& own);

// The map with these obstacles, which are inside `bounds` and come in any order; or with `invert`,
// the map with all the other cells.
absl::StatusOr<Map> MapOfRects(const Rect& bounds, std::vector<Rect> rects,
                               const ReadOptions& options);

// Reads any format but a saved index. If the map is to be laid over `below`, it takes those options
// that suit it; a list takes its bounds from `below`, and GeoJSON its frame too.
absl::StatusOr<DecodedMap> ReadMapFile(const std::string& path, const ReadOptions& options,
                                       const DecodedMap* below, Files& files);

// The zones in the file `options.terrain`, for laying over `below`.
absl::StatusOr<std::vector<Zone>> ReadTerrain(const DecodedMap& below, const ReadOptions& options,
                                              Files& files);
bool HasGeoJsonTerrain(const ReadOptions& options);

// Blocks the obstacles of `added` on `first`.
absl::Status LayOver(DecodedMap& first, const DecodedMap& added, bool clip);
// Frees them instead.
absl::Status ClearFrom(DecodedMap& first, const DecodedMap& cleared, const ReadOptions& options);

}  // namespace gridreach
