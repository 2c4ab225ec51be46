#include "draw/shade.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compress/sweep.h"

namespace gridreach {
namespace {

// Obstacles that join up.
struct Shape {
  Rect hull;
  int64_t cells = 0;

  // Not if it is a mere dot, or a small lump that shows by its coverage. `scale` is cells a pixel.
  bool NeedsLines(double scale) const {
    const auto length = static_cast<double>(std::max(hull.width(), hull.height()));
    const bool is_lump = (length < 8 * scale) && (static_cast<double>(cells) > length * scale / 2);
    return length >= std::max(2 * scale, 12.0) && !is_lump;
  }
};

// The share of each pixel that disjoint `pieces` cover. Each corner is marked with +1 or -1, shared
// among the four pixels round it, and summing across and down fills the rectangles in.
std::vector<double> Coverage(std::span<const Rect> pieces, const View& view) {
  const Rect& pixels = view.pixels();
  std::vector<double> cover(view.size());
  const auto mark = [&](int32_t cell_x, int32_t cell_y, double sign) {
    const Rect& window = view.window();
    const double x = static_cast<double>((cell_x - window.x1) * pixels.width()) /
                     static_cast<double>(window.width());
    const double y = static_cast<double>((cell_y - window.y1) * pixels.height()) /
                     static_cast<double>(window.height());
    for (const int32_t dy : {0, 1}) {
      for (const int32_t dx : {0, 1}) {
        const Point pixel = {static_cast<int32_t>(x) + dx, static_cast<int32_t>(y) + dy};
        if (!pixels.Contains(pixel)) continue;
        cover[view.IndexOf(pixel)] +=
            sign * (1 - std::abs(x - pixel.x)) * (1 - std::abs(y - pixel.y));
      }
    }
  };
  for (const Rect& piece : pieces) {
    mark(piece.x1, piece.y1, 1);
    mark(piece.x2 + 1, piece.y1, -1);
    mark(piece.x1, piece.y2 + 1, -1);
    mark(piece.x2 + 1, piece.y2 + 1, 1);
  }
  const size_t width = pixels.width();
  for (size_t first = 0; first < cover.size(); first += width) {
    double across = 0;
    for (size_t i = first; i < first + width; ++i) {
      across += cover[i];
      cover[i] = across + (first == 0 ? 0 : cover[i - width]);
    }
  }
  return cover;
}

// The share of the pixels within two of `centre` that have a line in them.
float Crowding(const std::vector<int32_t>& lines, Point centre, const View& view) {
  const Rect near =
      Rect{centre.x - 2, centre.y - 2, centre.x + 2, centre.y + 2}.Intersection(view.pixels());
  int count = 0;
  for (int32_t y = near.y1; y <= near.y2; ++y) {
    for (int32_t x = near.x1; x <= near.x2; ++x) count += lines[view.IndexOf({x, y})] > 0 ? 1 : 0;
  }
  return static_cast<float>(count) / 25;
}

}  // namespace

absl::StatusOr<std::vector<float>> ShadeObstacles(const IndexData& index, const View& view) {
  // With free and blocked changing places, rooms are pieces of obstacles and regions are whole
  // ones.
  GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
  GR_ASSIGN(const RoomGraph pieces,
            Compress(view.window(), view.Clip(outline->rooms), Diagonal::kSqueeze));
  const Labels groups = LabelRegions(pieces.rooms.size(), pieces.doors);
  std::vector<Shape> shapes;
  for (size_t i = 0; i < pieces.rooms.size(); ++i) {
    if (groups.of_room[i] > shapes.size()) shapes.push_back({.hull = pieces.rooms[i]});
    Shape& shape = shapes[groups.of_room[i] - 1];
    shape = {shape.hull.Hull(pieces.rooms[i]), shape.cells + pieces.rooms[i].area()};
  }

  std::vector<Rect> line_pixels;
  std::vector<float> dots(view.size());
  for (size_t i = 0; i < pieces.rooms.size(); ++i) {
    const Rect& piece = pieces.rooms[i];
    if (shapes[groups.of_room[i] - 1].NeedsLines(view.scale())) {
      line_pixels.push_back(view.PixelsOf(piece));
    } else if (piece.area() > 1 || index.solid.cells().empty()) {
      ++dots[view.IndexOf(view.PixelOf(piece.low()))];
    }
  }
  for (const CellKey key : index.solid.cells()) {
    if (view.window().Contains(CellOf(key))) ++dots[view.IndexOf(view.PixelOf(CellOf(key)))];
  }

  const std::vector<double> cover = Coverage(pieces.rooms, view);
  const std::vector<int32_t> lines = view.Count(line_pixels);
  const auto usual_dots = static_cast<float>(std::max(
      0.05, std::accumulate(dots.begin(), dots.end(), 0.0) / static_cast<double>(dots.size())));
  std::vector<float> shade(view.size());
  for (Point pixel; pixel.y <= view.pixels().y2; ++pixel.y) {
    for (pixel.x = 0; pixel.x <= view.pixels().x2; ++pixel.x) {
      const size_t i = view.IndexOf(pixel);
      float ink = 0.7F * dots[i] / (dots[i] + 12 * usual_dots);
      // Lines packed too closely to tell apart fade to a grey.
      if (lines[i] > 0) ink = std::min(0.85F, 1.35F - Crowding(lines, pixel, view));
      shade[i] = std::clamp(static_cast<float>(cover[i]), ink, 1.0F);
    }
  }
  return shade;
}

}  // namespace gridreach
