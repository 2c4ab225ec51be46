// Paints a picture in layers: regions, obstacles, small pockets, rooms, and then the answer.

#include "gridreach/draw.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/progress.h"
#include "compress/sweep.h"
#include "draw/canvas.h"
#include "draw/shade.h"
#include "map/checks.h"
#include "map/rects.h"
#include "paths/waypoints.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// The colours of regions and marks are from Paul Tol's schemes for colour-blind readers.
constexpr std::array<Colour, 7> kRegionColours = {{{0x77, 0xaa, 0xdd},
                                                   {0xee, 0xdd, 0x88},
                                                   {0x44, 0xbb, 0x99},
                                                   {0xff, 0xaa, 0xbb},
                                                   {0x99, 0xdd, 0xff},
                                                   {0xbb, 0xcc, 0x33},
                                                   {0xee, 0x88, 0x66}}};
constexpr Colour kPath = {0x00, 0x77, 0xbb};
constexpr Colour kWall = {0xcc, 0x33, 0x11};
constexpr Colour kStart = {0x00, 0x99, 0x88};
constexpr Colour kGoal = {0xee, 0x33, 0x77};
constexpr Colour kRoomEdge = {0xee, 0x77, 0x33};
constexpr Colour kPaper = {0xfb, 0xfa, 0xf6};  // The largest region.
constexpr Colour kInk = {0x24, 0x29, 0x33};
constexpr Colour kTooTight = {0xb4, 0xb8, 0xc0};  // Free, but the mover does not fit.
constexpr Colour kRoughGround = {0xa0, 0x80, 0x50};
constexpr Colour kEasyGround = {0x88, 0xbb, 0xcc};
constexpr Colour kWhite = {0xff, 0xff, 0xff};

Colour RegionColour(size_t rank) {
  return rank == 0 ? kPaper : kRegionColours[(rank - 1) % kRegionColours.size()];
}

absl::StatusOr<View> ChooseView(const Rect& bounds, const DrawOptions& options) {
  const Rect asked = options.window.value_or(bounds);
  const Rect window = Rect::OfCorners(asked.low(), asked.high()).Intersection(bounds);
  if (window.empty())
    return Invalid("the window is outside the map, whose cells are ", ToString(bounds));
  if (options.width.value_or(options.fit) < 1) return Invalid("the width must be 1 or more");

  const auto longer = static_cast<double>(std::max(window.width(), window.height()));
  double zoom = options.fit >= longer ? std::floor(options.fit / longer) : options.fit / longer;
  if (options.width) zoom = *options.width / static_cast<double>(window.width());
  if (std::round(zoom * longer) > kMaxPictureSide) {
    return OverLimit("the picture would be past the limit of ", kMaxPictureSide,
                     " pixels a side; choose a smaller width, or another window");
  }
  const auto pixels = [zoom](int64_t cells) {
    return std::max(1, static_cast<int32_t>(std::round(zoom * static_cast<double>(cells))));
  };
  return View(window, pixels(window.width()), pixels(window.height()));
}

class Painter {
 public:
  Painter(const IndexData& index, const RegionStats& stats, const View& view)
      : index_(index),
        stats_(stats),
        view_(view),
        canvas_(view),
        unit_(static_cast<float>(std::max(view.pixels().width(), view.pixels().height())) / 1000) {}

  bool zoomed_in() const { return view_.scale() <= 1; }

  // From one cell of each pixel. Zoomed in, that settles the obstacles too.
  void PaintRegions() {
    std::vector<Point> cells(view_.pixels().width());
    std::vector<Label> labels(cells.size());
    for (size_t x = 0; x < cells.size(); ++x) cells[x] = view_.CellOf({static_cast<int32_t>(x), 0});
    for (int32_t y = 0; y <= view_.pixels().y2; ++y) {
      const int32_t cell_y = view_.CellOf({0, y}).y;
      for (Point& cell : cells) cell.y = cell_y;
      index_.Locate(cells, labels);
      Colour colour = kPaper;
      for (size_t x = 0, i = view_.IndexOf({0, y}); x < cells.size(); ++x, ++i) {
        if (labels[x] != kBlocked) colour = FloorColour(labels[x], cells[x]);
        const bool blocked = labels[x] == kBlocked && zoomed_in();
        canvas_.colour(i) = blocked ? kTooTight : colour;
        canvas_.symbol(i) = blocked ? '#' : '.';
      }
    }
  }

  absl::Status PaintObstacles() {
    if (zoomed_in()) {
      canvas_.Fill(view_.Project(index_.obstacles.AsRects()), 0, kInk, '#');
      return absl::OkStatus();
    }
    GR_ASSIGN(const std::vector<float> shade, ShadeObstacles(index_, view_));
    for (size_t i = 0; i < shade.size(); ++i) {
      canvas_.colour(i) = Mix(canvas_.colour(i), kInk, shade[i]);
      if (shade[i] > 0.5F) canvas_.symbol(i) = '#';
    }
    return absl::OkStatus();
  }

  // Puts a dot on each region that is too small to see. The more there are, the smaller the dots.
  void MarkPockets() {
    const double scale = view_.scale();
    if (scale < 3) return;
    std::vector<std::pair<Point, Colour>> dots;
    absl::flat_hash_set<Point> taken;
    for (size_t rank = 1; rank < stats_.largest_first.size(); ++rank) {
      const Region& region = stats_.largest_first[rank];
      const auto narrower = std::min(region.bounds.width(), region.bounds.height());
      const bool small = static_cast<double>(narrower) < 3 * scale ||
                         static_cast<double>(region.cells) < 9 * scale * scale;
      if (small && view_.window().Contains(region.sample) &&
          taken.insert(CentreOf(region.sample)).second) {
        dots.emplace_back(CentreOf(region.sample), RegionColour(rank));
      }
    }
    const auto pixels_each = static_cast<float>(view_.size()) / static_cast<float>(dots.size() + 1);
    const float radius = std::min(4 * unit_, std::sqrt(pixels_each) / 20);
    for (const auto& [centre, colour] : dots) {
      if (radius >= 1) canvas_.Dot(centre, radius + 0.8F, false, kInk, 0);
      canvas_.Dot(centre, radius, false, colour, 0);
    }
  }

  absl::Status OutlineRooms() {
    GR_ASSIGN(const std::vector<Rect> rooms,
              Complement(index_.bounds, index_.solid.AsRects(), index_.max_rooms));
    std::vector<Rect> edges;
    for (const Rect& r : view_.Project(rooms)) {
      edges.insert(edges.end(), {{r.x1, r.y1, r.x2, r.y1},
                                 {r.x1, r.y1, r.x1, r.y2},
                                 {r.x2, r.y1, r.x2, r.y2},
                                 {r.x1, r.y2, r.x2, r.y2}});
    }
    canvas_.Fill(std::move(edges), 0, kRoomEdge, 0, 0.6F);
    return absl::OkStatus();
  }

  void PaintWall(const Wall& wall) {
    const std::vector<Rect> pixels = view_.Project(wall.rects);
    canvas_.Fill(pixels, view_.scale() > 0.4 ? Thickness(1) : 0, kWall, 'X');
    // Rings a wall that is too small to notice.
    if (pixels.empty() || unit_ < 0.2F) return;
    Rect hull = pixels.front();
    for (const Rect& rect : pixels) hull = hull.Hull(rect);
    if (static_cast<float>(std::max(hull.width(), hull.height())) > 12 * unit_) return;
    const int32_t gap = Thickness(16);
    const Rect ring = {hull.x1 - gap, hull.y1 - gap, hull.x2 + gap, hull.y2 + gap};
    canvas_.Fill({{ring.x1, ring.y1, ring.x2, ring.y1},
                  {ring.x1, ring.y2, ring.x2, ring.y2},
                  {ring.x1, ring.y1, ring.x1, ring.y2},
                  {ring.x2, ring.y1, ring.x2, ring.y2}},
                 Thickness(1), kWall, 0);
  }

  void PaintPath(const Waypoints& waypoints) {
    std::vector<Rect> strokes;
    for (size_t i = 1; i < waypoints.size(); ++i) {
      // Only the part in the window, so that the cost does not follow the leg's length.
      const Leg leg(waypoints[i - 1], waypoints[i]);
      const Steps steps = StepsIn(view_.window(), 0, leg.from, leg.step, leg.steps);
      if (steps.empty()) continue;
      const Point a = CentreOf(leg.At(steps.first));
      const Point b = CentreOf(leg.At(steps.last));
      if (!leg.is_diagonal()) {
        strokes.push_back(Rect::OfCorners(a, b));
        continue;
      }
      const int32_t count = std::max(Leg(a, b).steps, 1);
      for (int32_t t = 0; t <= count; ++t) {
        strokes.push_back(
            Rect::OfCell({a.x + (b.x - a.x) * t / count, a.y + (b.y - a.y) * t / count}));
      }
    }
    const int32_t thickness = std::max(Thickness(1), static_cast<int32_t>(0.1 / view_.scale()));
    canvas_.Fill(std::move(strokes), thickness, kPath, '*');
  }

  void MarkEnd(Point cell, bool is_goal) {
    if (!view_.window().Contains(cell)) return;
    const float radius = std::max(8 * unit_, static_cast<float>(0.3 / view_.scale()));
    Point centre = CentreOf(cell);
    if (radius >= 2) {
      // A mark at the edge moves in, so that all of it shows.
      const Rect inner = Widen(view_.pixels(), -Thickness(11), -Thickness(11), view_.pixels());
      if (!inner.empty()) {
        centre = {std::clamp(centre.x, inner.x1, inner.x2),
                  std::clamp(centre.y, inner.y1, inner.y2)};
      }
      canvas_.Dot(centre, radius + 3, is_goal, kInk, 0);
      canvas_.Dot(centre, radius + 2, is_goal, kWhite, 0);
    }
    canvas_.Dot(centre, radius, is_goal, is_goal ? kGoal : kStart, is_goal ? 'E' : 'S');
  }

  Picture Finish() && { return std::move(canvas_).Finish(index_.legend.frame.has_value()); }

 private:
  int32_t Thickness(float at_1000_pixels) const {
    return static_cast<int32_t>(std::lround(at_1000_pixels * unit_));
  }

  Point CentreOf(Point cell) const {
    const Rect pixels = view_.PixelsOf(Rect::OfCell(cell));
    return {(pixels.x1 + pixels.x2) / 2, (pixels.y1 + pixels.y2) / 2};
  }

  Colour FloorColour(Label label, Point cell) const {
    const Colour colour = RegionColour(stats_.rank[label - 1]);
    if (index_.legend.costs == nullptr) return colour;
    const double cost = (*index_.legend.costs)[CellNumber(index_.bounds, cell)];
    const double tint = 0.7 * (1 - std::sqrt(std::min(cost, 1 / cost)));
    return Mix(colour, cost > 1 ? kRoughGround : kEasyGround, static_cast<float>(tint));
  }

  const IndexData& index_;
  const RegionStats& stats_;
  const View& view_;
  Canvas canvas_;
  const float unit_;  // 1 for a picture of 1000 pixels.
};

}  // namespace

absl::StatusOr<Overlays> OverlaysOf(const Index& index, Query query, const PathOptions& options) {
  Overlays overlays = {.starts = {query.from}, .goals = {query.to}};
  GR_ASSIGN(std::optional<Wall> wall, index.FindWall(query.from, query.to));
  if (wall) overlays.wall = std::move(wall->rects);
  GR_ASSIGN(const Path path, PathFinder(index, options).Find(query.from, query.to));
  overlays.path = path.waypoints();
  return overlays;
}

absl::StatusOr<Picture> Draw(const Index& index, const DrawOptions& options) {
  const Stage stage("draw");
  GR_ASSIGN(const View view, ChooseView(index.bounds(), options));
  GR_ASSIGN(const RegionStats* stats, IndexData::Of(index).Derived<RegionStats>());
  Painter painter(IndexData::Of(index), *stats, view);
  painter.PaintRegions();
  GR_TRY(painter.PaintObstacles());
  painter.MarkPockets();
  if (options.layers.rooms) GR_TRY(painter.OutlineRooms());
  painter.PaintWall({.rects = options.overlays.wall});
  painter.PaintPath(options.overlays.path);
  for (const Point start : options.overlays.starts) painter.MarkEnd(start, /*is_goal=*/false);
  for (const Point goal : options.overlays.goals) painter.MarkEnd(goal, /*is_goal=*/true);
  stage.End(view.size(), "pixels");
  return std::move(painter).Finish();
}

}  // namespace gridreach
