// Lays one map's obstacles over another, or takes them out of it.

#include <algorithm>
#include <cmath>

#include "base/status.h"
#include "compress/subtract.h"
#include "formats/readers.h"
#include "map/checks.h"

namespace gridreach {
namespace {

std::vector<Position> CornersInWorld(const Rect& rect, const Frame& frame) {
  const double left = rect.x1;
  const double bottom = rect.y1;
  const double right = rect.x2 + 1.0;
  const double top = rect.y2 + 1.0;
  return {frame.FromGrid({left, bottom}), frame.FromGrid({right, bottom}),
          frame.FromGrid({right, top}), frame.FromGrid({left, top})};
}

// Finds the cells of one frame that a rectangle of another reaches into, for frames of one yaw.
class AlignedFrames {
 public:
  AlignedFrames(const Frame& from, const Frame& to, const Rect& bounds)
      : corner_(to.ToGrid(from.origin)), scale_(from.resolution / to.resolution), bounds_(bounds) {}

  // It may be empty.
  Rect operator()(const Rect& rect) const {
    // Files round their origins, so a sliver of a cell does not count.
    const double sliver = 1e-3 * std::min(scale_, 1.0);
    const auto cell = [&](double start, double border, double inward) {
      const double at = std::floor(start + border * scale_ + inward * sliver);
      return static_cast<int32_t>(std::clamp(at, -kMaxCoordinate - 1.0, kMaxCoordinate + 1.0));
    };
    return bounds_.Intersection({cell(corner_.x, rect.x1, 1), cell(corner_.y, rect.y1, 1),
                                 cell(corner_.x, rect.x2 + 1.0, -1),
                                 cell(corner_.y, rect.y2 + 1.0, -1)});
  }

 private:
  Position corner_;
  double scale_;
  Rect bounds_;
};

// The cells of the frame `to` that `rects`, which are in the frame `from`, reach into.
absl::StatusOr<std::vector<Rect>> ByPosition(const std::vector<Rect>& rects, const Frame& from,
                                             const Frame& to, const Rect& bounds) {
  if (from.yaw == to.yaw) {
    std::vector<Rect> placed;
    for (const double turn : {0, -360, 360}) {
      if (turn != 0 && to.surface != Surface::kGlobe) break;
      Frame turned = from;
      turned.origin.x += turn;
      std::ranges::transform(rects, std::back_inserter(placed), AlignedFrames(turned, to, bounds));
      std::erase_if(placed, [](const Rect& rect) { return rect.empty(); });
    }
    return placed;
  }
  std::vector<Shape> shapes;
  shapes.reserve(rects.size());
  for (const Rect& rect : rects) shapes.emplace_back(Polygon{{CornersInWorld(rect, from)}});
  return Rasterize(shapes, bounds, to);
}

// For a map with no frame, whose cells are those of `map`.
std::vector<Rect> ByCell(const Map& added, const Map& map) {
  const Rect& own = added.bounds();
  const Rect& bounds = map.bounds();
  const bool framed = map.legend().frame.has_value();
  // An image's first row is its top, and under a frame y runs up.
  const auto place = [&](Point p) {
    return Point{p.x - own.x1 + bounds.x1, framed ? bounds.y2 - p.y : p.y - own.y1 + bounds.y1};
  };
  std::vector<Rect> rects = added.ToRects();
  for (Rect& rect : rects) rect = Rect::OfCorners(place(rect.low()), place(rect.high()));
  return rects;
}

// The obstacles of `added`, as cells of `first`.
absl::StatusOr<std::vector<Rect>> PlaceOn(const DecodedMap& first, const DecodedMap& added,
                                          bool clip) {
  if (added.map.legend().has_terrain()) {
    return Invalid("this map has terrain, and only obstacles can be added; use `terrain`");
  }
  if (added.map.legend().links || added.map.legend().floors) {
    return Invalid("this index has links or floors, and only obstacles can be added");
  }
  GR_TRY(CheckSameCrs(first.crs, added.crs, added.path, added.format));
  const Map& map = first.map;
  const std::optional<Frame>& from = added.map.legend().frame;
  const std::optional<Frame>& to = map.legend().frame;
  GR_TRY(CheckCanPlace(added, map));
  if (!from) return ByCell(added.map, map);
  GR_ASSIGN(const std::vector<Rect> whole,
            ByPosition({added.map.bounds()}, *from, *to, map.bounds()));
  if (whole.empty() && !clip) return WhollyOutsideError();
  return ByPosition(added.map.ToRects(), *from, *to, map.bounds());
}

}  // namespace

absl::Status CheckCanPlace(const DecodedMap& added, const Map& map) {
  const bool framed = map.legend().frame.has_value();
  if (added.map.legend().frame) {
    return framed ? absl::OkStatus()
                  : Invalid("this map has a frame, but the first has none to place it in");
  }
  if (framed && added.format != Format::kImage && added.format != Format::kRaster) {
    return Invalid(
        "this map has no frame to say where it lies on the first; give a ROS map, a GIS ",
        "file, or an image of the first map's size");
  }
  const Rect& own = added.map.bounds();
  const Rect& bounds = map.bounds();
  const bool is_movable_grid = own.low() == Point{} && added.format != Format::kIndex &&
                               own.width() == bounds.width() && own.height() == bounds.height();
  if (own == bounds || is_movable_grid) return absl::OkStatus();
  return Invalid("this map's bounds are ", ToString(own), ", but the first map's are ",
                 ToString(bounds), "; maps that have no frame must be of one size");
}

absl::Status WhollyOutsideError() {
  return Invalid("this map lies wholly outside the first; their origins or units may differ, ",
                 "and `clip` drops it");
}

absl::Status BlockAll(Map& map, std::span<const Rect> rects) {
  map.BlockAll(rects);
  return CheckObstacleCount(map.obstacle_count());
}

absl::Status FreeAll(Map& map, const std::vector<Rect>& rects, const ReadOptions& options) {
  GR_ASSIGN(const Obstacles before, Obstacles::Of(map, options.threads));
  GR_ASSIGN(const Obstacles after, Subtract(before, rects, options.max_rooms, options.threads));
  map = after.ToMap(map.bounds(), map.legend());
  return CheckObstacleCount(map.obstacle_count());
}

absl::Status LayOver(DecodedMap& first, const DecodedMap& added, bool clip) {
  GR_ASSIGN(const std::vector<Rect> rects, PlaceOn(first, added, clip));
  return BlockAll(first.map, rects);
}

absl::Status ClearFrom(DecodedMap& first, const DecodedMap& cleared, const ReadOptions& options) {
  if (first.map.legend().groups) {
    return Invalid(
        "this index has groups, so `clear` does not say whose cells to free; clear them in a live "
        "session");
  }
  GR_ASSIGN(const std::vector<Rect> rects, PlaceOn(first, cleared, options.clip));
  return FreeAll(first.map, rects, options);
}

}  // namespace gridreach
