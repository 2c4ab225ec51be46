// One reader a map format, each in a file of its own. read_map.cc chooses among them.

#pragma once

#include <map>
#include <string>

#include "formats/crs.h"
#include "formats/layers.h"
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
  std::string path;
  std::vector<Zone> zones;  // Of shapes that are read as terrain.
};

// What a file is read for.
enum class Role : uint8_t {
  kFirst,  // The map itself.
  kLaid,   // For `add` or `clear`.
  kFloor,
  kTerrain,
};

// What the files of one ReadMap share.
struct ReadRun {
  const ReadOptions& options;
  Files& files;
  std::string first_path;
  const DecodedMap* first = nullptr;  // Once it is read.
  std::vector<Format> formats;        // Of the files that are read so far.
  LayerChoice layers{options};
  // For each Tiled property or class that the options name: an error, until some map has it.
  std::map<std::string, absl::Status> marks;

  absl::Status CheckMarksFound() const;
};

// Whether a map is put on the globe. One that is laid on another keeps its plain frame.
inline bool GoesOnGlobe(const Crs& crs, const ReadOptions& options, Role role) {
  if (role != Role::kFirst && role != Role::kFloor) return false;
  return options.surface ? options.surface == Surface::kGlobe : crs.kind == Crs::Kind::kDegrees;
}

// Each of these applies `invert` itself. With `is_added`, the map is to be laid over another, and
// `columns` may be meant for that one.
absl::StatusOr<DecodedMap> ReadList(LineReader lines, const ReadOptions& options, bool is_added);
absl::StatusOr<Map> ReadPicture(LineReader lines, const ReadOptions& options);
// Rows in which each character is one tile.
absl::StatusOr<Map> ReadTileRows(std::span<const absl::string_view> rows,
                                 const ReadOptions& options);
absl::StatusOr<Map> ReadMatrix(LineReader lines, const ReadOptions& options);
absl::StatusOr<Map> ReadMovingAi(LineReader lines, const ReadOptions& options);
absl::StatusOr<DecodedMap> ReadEsriGrid(LineReader lines, const ReadOptions& options, Crs crs);
// What the .prj beside an ESRI grid says, if there is one.
absl::StatusOr<Crs> ReadPrj(const std::string& grid_path, ReadRun& run);
absl::StatusOr<Map> ReadNpy(Input input, const ReadOptions& options);
absl::StatusOr<Map> ReadRos(const std::string& path, const ReadOptions& options, Files& files);

// The chosen array of a .npz, as a .npy.
absl::StatusOr<Input> OpenNpzArray(Input archive, LayerChoice& layers);

// Whether a text that starts so is meant as a picture, though perhaps with a stray character.
bool LooksLikePicture(absl::string_view start);

// Whether a text that starts so has a list's "size" or "bounds" line.
bool StatesBounds(absl::string_view start);
bool IsGrassGrid(absl::string_view start);
// Whether a .npy that starts so is of booleans.
bool IsBooleanNpy(absl::string_view start);

// The format that the options or else the name ask for, or kAuto.
Format FormatOf(const std::string& path, const ReadOptions& options);

absl::Status OwnBoundsError(const Rect& own);

// The map with these obstacles, which are inside `bounds` and come in any order; or with `invert`,
// the map with all the other cells.
absl::StatusOr<Map> MapOfRects(const Rect& bounds, std::vector<Rect> rects,
                               const ReadOptions& options);

// Reads any format but a saved index. A file after the first takes those options that suit it; a
// list that states no bounds takes the first map's, and shapes take its frame too.
absl::StatusOr<DecodedMap> ReadMapFile(const std::string& path, Role role, ReadRun& run);

// Lays the costs in the file `terrain` over `first`.
absl::Status LayTerrain(DecodedMap& first, ReadRun& run);
// Gives each cell of `first` the cost that `raster` has at its centre, and blocks it if that does.
absl::Status LayRaster(DecodedMap& first, const DecodedMap& raster, bool clip);

// Whether `added` can be laid on `map`: by position if it has a frame, and otherwise cell by cell.
absl::Status CheckCanPlace(const DecodedMap& added, const Map& map);
absl::Status WhollyOutsideError();

// These two check the limit on obstacles.
absl::Status BlockAll(Map& map, std::span<const Rect> rects);
absl::Status FreeAll(Map& map, const std::vector<Rect>& rects, const ReadOptions& options);

// Blocks the obstacles of `added` on `first`.
absl::Status LayOver(DecodedMap& first, const DecodedMap& added, bool clip);
// Frees them instead.
absl::Status ClearFrom(DecodedMap& first, const DecodedMap& cleared, const ReadOptions& options);

}  // namespace gridreach
