// The sizes past which work is refused, with absl::StatusCode::kResourceExhausted.

#pragma once

#include <cstdint>

namespace gridreach {

// Cells and rectangles in a map, also after growing them for a mover's size.
inline constexpr int64_t kMaxObstacles = 50'000'000;

inline constexpr int64_t kDefaultMaxRooms = 100'000'000;
// Room and row numbers are 32 bits wide, so the room limit cannot be raised past this.
inline constexpr int64_t kHighestMaxRooms = 1'000'000'000;

// Bytes of working memory for one path search. With a cost for each cell, this default gives way
// to what a search of all the cells takes.
inline constexpr int64_t kDefaultMaxSearchMemory = int64_t{1} << 30;

// Cells in a map that has a cost for each. The dense search numbers them in 32 bits.
inline constexpr int64_t kMaxRasterCells = 4'000'000'000;
// Cells in any other map that a dense method searches.
inline constexpr int64_t kMaxDenseCells = int64_t{1} << 26;

// Cells along one side of a map on the globe.
inline constexpr int64_t kMaxGlobeSide = 10'000'000;
// For paths on the globe under any rule but Diagonal::kAny.
inline constexpr int64_t kMaxGlobeCells = int64_t{1} << 25;

inline constexpr int64_t kMaxLinks = 10'000'000;
inline constexpr int64_t kMaxFloors = 10'000;

// A cost or a weight. The ceiling keeps the longest path's sum finite.
inline constexpr double kMaxCost = 1e100;

inline constexpr int64_t kMaxLineBytes = int64_t{1} << 24;
// Bytes in the one line that answers a JSON request.
inline constexpr int64_t kMaxReplyBytes = int64_t{1} << 29;
inline constexpr int64_t kMaxYamlBytes = int64_t{1} << 20;

// Bytes in a file that is read whole: a text picture, JSON, XML, BMP, JPEG or interlaced PNG.
inline constexpr int64_t kMaxWholeFileBytes = int64_t{1} << 29;

// Pixels along one side of an image that is read, and in all of it.
inline constexpr int64_t kMaxImageSide = 1'000'000;
inline constexpr int64_t kMaxImagePixels = 20'000'000'000;

// Cells in what is decoded whole: a BMP, a JPEG or a Tiled layer.
inline constexpr int64_t kMaxWholeCells = int64_t{1} << 28;
// Cells in a file that is written with one value a cell: .map, .png or .npy.
inline constexpr int64_t kMaxWrittenCells = int64_t{1} << 32;
// Rows of the map that the edges of shapes span, in all. Upright edges do not count.
inline constexpr int64_t kMaxShapeRows = 1'000'000'000;
inline constexpr int64_t kMaxRandomPairs = 10'000'000;
// Points in a file of starts, goals or points.
inline constexpr int64_t kMaxPoints = 100'000'000;
// Pixels along one side of a picture that is drawn.
inline constexpr int32_t kMaxPictureSide = 4'096;

// Nodes in a road graph, and arcs.
inline constexpr int64_t kMaxGraphSize = 100'000'000;

}  // namespace gridreach
