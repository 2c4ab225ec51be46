// Pictures of maps, at a cost that follows the obstacles and the pixels.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/field.h"
#include "gridreach/files.h"
#include "gridreach/index.h"
#include "gridreach/path.h"

namespace gridreach {

// What is shown of the map itself, besides its obstacles.
struct Layers {
  bool regions = true;  // Colours all but the largest.
  bool terrain = true;
  bool rooms = false;  // Outlines the rooms.
};

// Answers to draw over a map. Each is marked however small it is.
struct Overlays {
  std::vector<Point> starts;
  std::vector<Point> goals;
  std::vector<Point> path;  // Its waypoints.
  std::vector<LinkTaken> path_links;
  std::vector<Rect> wall;
  std::vector<Rect> breach;
  std::vector<Rect> cuts;
  std::optional<Field> field;  // Shades the free cells by their lengths.
};

// A query's two ends, and its shortest path or, if there is none, its wall. A map that wraps, or
// has links or floors, gives no wall.
absl::StatusOr<Overlays> OverlaysOf(const Index& index, Query query,
                                    const PathOptions& options = {});

struct DrawOptions {
  std::optional<Rect> window;  // The whole map by default.
  // In pixels. By default the picture fits in `fit` each way, with a whole number of pixels a cell
  // if there is room for that.
  std::optional<int32_t> width;
  int32_t fit = 1000;
  Layers layers;
  Overlays overlays;
};

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;

  friend bool operator==(const Colour&, const Colour&) = default;
};

// Row 0 is the top. That is the lowest y, or the highest for a map with a frame.
struct Picture {
  int32_t width = 0;
  int32_t height = 0;
  std::vector<Colour> colours;
  // '.' free, '#' blocked, '*' path, 'X' wall, 'B' breach, 'C' cut, 'S' start, 'E' goal,
  // 'L' the end of a link; and for a field, '0' to '9' by tenths of its range.
  std::vector<char> symbols;

  // The symbols, a line a row.
  std::string ToText() const;
  // The colours, two rows a line, for a terminal that has 24-bit colour.
  std::string ToTerminal() const;
};

absl::StatusOr<Picture> Draw(const Index& index, const DrawOptions& options = {});

absl::StatusOr<std::string> EncodePng(const Picture& picture);
absl::Status SavePng(const Picture& picture, const std::string& path, Files& files = SystemFiles());

}  // namespace gridreach
