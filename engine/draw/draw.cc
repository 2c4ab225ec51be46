#include "gridreach/draw.h"

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "base/status.h"
#include "draw/marks.h"
#include "draw/scenery.h"
#include "map/checks.h"
#include "map/globe_walk.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

absl::StatusOr<Viewport> ChooseViewport(const Rect& bounds, const DrawOptions& options) {
  const Rect asked = options.window.value_or(bounds);
  const Rect window = Rect::OfCorners(asked.low(), asked.high()).Intersection(bounds);
  if (window.empty()) {
    return Invalid("the window is outside the map, whose cells are ", ToString(bounds));
  }
  if (options.width.value_or(options.fit) < 1) return Invalid("the width must be 1 or more");

  const auto columns = static_cast<double>(window.width());
  const auto rows = static_cast<double>(window.height());
  const double longer = std::max(columns, rows);
  double zoom = options.fit >= longer ? std::floor(options.fit / longer) : options.fit / longer;
  if (options.width) zoom = *options.width / columns;
  if (std::round(zoom * longer) > kMaxPictureSide) {
    return OverLimit("the picture would be past the limit of ", kMaxPictureSide,
                     " pixels a side; choose a smaller width, or another window");
  }
  const int32_t width = std::max(1, static_cast<int32_t>(std::round(zoom * columns)));
  const int32_t height = std::max(1, static_cast<int32_t>(std::round(zoom * rows)));
  return Viewport(window.low(), width / columns, height / rows, Rect::OfSize(width, height),
                  window);
}

// A path as lines whose legs are straight in the picture.
std::vector<Waypoints> LinesOf(const Index& index, const Overlays& overlays) {
  const std::optional<Globe> globe = Globe::Of(index.bounds(), index.legend());
  std::vector<Waypoints> lines;
  ForEachWalk(overlays.path, overlays.path_links, [&](std::span<const Point> walk) {
    if (!globe) {
      lines.emplace_back(walk.begin(), walk.end());
      return;
    }
    lines.push_back({walk.front()});
    WalkOnGlobe(*globe, walk, index.model().diagonal != Diagonal::kAny, [&](Point cell) {
      if (std::abs(cell.x - lines.back().back().x) > 1) lines.push_back({cell});
      AddLeg(lines.back(), cell);
      return true;
    });
  });
  return lines;
}

absl::Status CheckPathLinks(const Overlays& overlays) {
  int64_t least = 0;
  for (const LinkTaken& link : overlays.path_links) {
    if (link.waypoint < least || link.waypoint + 1 >= std::ssize(overlays.path))
      return Invalid("the path's links are not at its waypoints, in order");
    least = link.waypoint + 1;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Overlays> OverlaysOf(const Index& index, Query query, const PathOptions& options) {
  Overlays overlays = {.starts = {query.from}, .goals = {query.to}};
  if (CheckIsOneSheet(index.bounds(), index.legend(), "a wall").ok()) {
    GR_ASSIGN(std::optional<Wall> wall, index.FindWall(query.from, query.to));
    if (wall) overlays.wall = std::move(wall->rects);
  }
  GR_ASSIGN(const Path path, PathFinder(index, options).Find(query.from, query.to));
  overlays.path = path.waypoints();
  overlays.path_links = path.links();
  return overlays;
}

absl::StatusOr<Picture> Draw(const Index& index, const DrawOptions& options) {
  const Stage stage("draw");
  const Overlays& overlays = options.overlays;
  GR_TRY(CheckPathLinks(overlays));
  GR_ASSIGN(const Viewport viewport, ChooseViewport(index.bounds(), options));
  GR_ASSIGN(const Scenery scenery, Scenery::Build(index, options.layers, overlays.field));
  const float mark_size =
      static_cast<float>(std::max(viewport.pixels().width(), viewport.pixels().height())) / 1000;
  Canvas canvas(viewport);
  GR_TRY(scenery.Paint(mark_size, canvas));
  PaintMarks(overlays, LinesOf(index, overlays), index.legend(), mark_size, canvas);
  stage.End(viewport.size(), "pixels");
  return std::move(canvas).Finish(index.legend().frame.has_value());
}

}  // namespace gridreach
