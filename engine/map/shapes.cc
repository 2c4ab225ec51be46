#include "map/shapes.h"

#include <array>
#include <cmath>

#include "absl/functional/function_ref.h"
#include "base/names.h"
#include "map/checks.h"
#include "map/scanline.h"

namespace gridreach {
namespace {

// Takes shapes in a map's units.
class ShapePainter {
 public:
  ShapePainter(const ShapeGrid& grid, Cover cover)
      : frame_(grid.frame.value_or(Frame{.origin = {-0.5, -0.5}})),
        cover_(cover),
        scanline_(grid.bounds, grid.far_corner) {}

  absl::Status AddOutside(std::span<const Polygon> polygons) {
    std::vector<std::vector<Position>> rings;
    for (const Polygon& polygon : polygons) {
      for (const std::vector<Position>& ring : polygon.rings) {
        GR_TRY(InEachTurn(ring, [&]() -> absl::Status {
          GR_ASSIGN(rings.emplace_back(), OnGrid(ring));
          const bool is_outline = &ring == polygon.rings.data();
          if (IsAnticlockwise(rings.back()) != is_outline) std::ranges::reverse(rings.back());
          return absl::OkStatus();
        }));
      }
    }
    return scanline_.AddOutside(rings);
  }

  absl::Status Add(const Shape& shape) {
    const Line* const line = std::get_if<Line>(&shape);
    const Polygon* const polygon = std::get_if<Polygon>(&shape);
    std::span<const Position> outline;
    if (line != nullptr) outline = line->points;
    if (polygon != nullptr && !polygon->rings.empty()) outline = polygon->rings[0];
    if (frame_.surface == Surface::kGlobe && polygon == nullptr && (!line || line->width != 0))
      return Invalid("on the globe, a shape cannot have a width or a radius; give a polygon");
    return InEachTurn(outline, [&] { return std::visit(*this, shape); });
  }

  absl::Status operator()(const Polygon& polygon) {
    std::vector<std::vector<Position>> rings;
    for (const std::vector<Position>& ring : polygon.rings) {
      if (ring.size() < 3) return Invalid("a polygon's ring needs three points or more");
      GR_ASSIGN(rings.emplace_back(), OnGrid(ring));
      if (cover_ == Cover::kTouched && IsFlat(rings.back())) GR_TRY((*this)(Line{ring}));
    }
    return scanline_.AddPolygon(rings, cover_);
  }

  absl::Status operator()(const Disc& disc) {
    GR_ASSIGN(const std::vector<Position> centre, OnGrid({&disc.centre, 1}));
    GR_ASSIGN(const double radius, InCells(disc.radius));
    return scanline_.AddDisc(centre[0], radius, cover_);
  }

  absl::Status operator()(const Line& line) {
    GR_ASSIGN(const std::vector<Position> points, OnGrid(line.points));
    GR_ASSIGN(const double half, InCells(line.width / 2));
    for (size_t i = 0; i < points.size(); ++i) {
      const Position a = points[i == 0 ? 0 : i - 1];
      const Position b = points[i];
      if (half > 0) GR_TRY(scanline_.AddDisc(b, half, Cover::kTouched));
      if (half < 1) GR_TRY(scanline_.AddSegment(a, b));
      if (half == 0 || a == b) continue;
      const double length = std::hypot(b.x - a.x, b.y - a.y);
      const Position out = {(b.y - a.y) / length * half, (a.x - b.x) / length * half};
      const std::vector<Position> band = {{a.x + out.x, a.y + out.y},
                                          {b.x + out.x, b.y + out.y},
                                          {b.x - out.x, b.y - out.y},
                                          {a.x - out.x, a.y - out.y}};
      GR_TRY(scanline_.AddPolygon({&band, 1}, Cover::kTouched));
    }
    return absl::OkStatus();
  }

  std::vector<Rect> Finish() && { return std::move(scanline_).Finish(); }

 private:
  // In cells. Beyond it, a double cannot tell them apart.
  static constexpr double kFurthest = 1e15;

  // Calls `paint` once; or on the globe, for each whole turn that brings `outline` onto the map.
  absl::Status InEachTurn(std::span<const Position> outline,
                          absl::FunctionRef<absl::Status()> paint) {
    if (frame_.surface != Surface::kGlobe || outline.empty()) return paint();
    const auto [west, east] = std::ranges::minmax(outline, {}, &Position::x);
    if (!(std::abs(west.x) + std::abs(east.x) < 1e4))
      return Invalid("a longitude is far beyond 360°");
    for (shift_ = 360 * std::ceil((frame_.origin.x - east.x) / 360);
         west.x + shift_ < frame_.origin.x + 360; shift_ += 360) {
      GR_TRY(paint());
    }
    return absl::OkStatus();
  }

  static bool IsAnticlockwise(std::span<const Position> ring) {
    double twice_area = 0;
    for (size_t i = 2; i < ring.size(); ++i) {
      twice_area += (ring[i - 1].x - ring[0].x) * (ring[i].y - ring[0].y) -
                    (ring[i - 1].y - ring[0].y) * (ring[i].x - ring[0].x);
    }
    return twice_area > 0;
  }

  static bool IsFlat(std::span<const Position> ring) {
    const Position a = ring[0];
    const auto other = std::ranges::find_if(ring, [&](Position p) { return p != a; });
    return other == ring.end() || std::ranges::all_of(ring, [&](Position p) {
             return (p.x - a.x) * (other->y - a.y) == (p.y - a.y) * (other->x - a.x);
           });
  }

  absl::StatusOr<std::vector<Position>> OnGrid(std::span<const Position> points) const {
    std::vector<Position> on_grid;
    on_grid.reserve(points.size());
    for (const Position point : points) {
      const Position p = frame_.ToGrid({point.x + shift_, point.y});
      if (!(std::abs(p.x) + std::abs(p.y) < kFurthest)) {
        return Invalid("the point ", point.x, ",", point.y,
                       " is not finite, or is too far from the map");
      }
      on_grid.push_back(p);
    }
    return on_grid;
  }

  absl::StatusOr<double> InCells(double length) const {
    if (length >= 0 && length / frame_.resolution < kFurthest) return length / frame_.resolution;
    return Invalid("a shape's width or radius must be finite, and 0 or more");
  }

  const Frame frame_;
  const Cover cover_;
  Scanline scanline_;
  double shift_ = 0;  // What is added to each longitude.
};

}  // namespace

absl::StatusOr<Cover> ParseCoverRule(const std::string& name) {
  constexpr std::array kNames = {"touched", "centre"};
  return absl::EqualsIgnoreCase(name, "center") ? Cover::kCentre : ParseName<Cover>(name, kNames);
}

absl::StatusOr<std::vector<Rect>> Rasterize(std::span<const Shape> shapes, const Rect& bounds,
                                            const std::optional<Frame>& frame, Cover cover) {
  GR_TRY(CheckBounds(bounds));
  if (frame) GR_TRY(frame->Check());
  return Rasterize(shapes, ShapeGrid{bounds, frame}, cover);
}

absl::StatusOr<std::vector<Rect>> Rasterize(std::span<const Shape> shapes, const ShapeGrid& grid,
                                            Cover cover) {
  ShapePainter painter(grid, cover);
  for (const Shape& shape : shapes) GR_TRY(painter.Add(shape));
  return std::move(painter).Finish();
}

absl::StatusOr<std::vector<Rect>> RasterizeOutside(std::span<const Polygon> polygons,
                                                   const ShapeGrid& grid) {
  ShapePainter painter(grid, Cover::kTouched);
  GR_TRY(painter.AddOutside(polygons));
  return std::move(painter).Finish();
}

absl::Status BlockShape(Map& map, const Shape& shape, Cover cover) {
  GR_ASSIGN(const std::vector<Rect> rects,
            Rasterize({&shape, 1}, map.bounds(), map.legend().frame, cover));
  GR_TRY(CheckObstacleCount(map.obstacle_count() + std::ssize(rects)));
  map.BlockAll(rects);
  return absl::OkStatus();
}

}  // namespace gridreach
