#include "draw/marks.h"

#include <algorithm>
#include <cmath>

#include "draw/palette.h"
#include "map/links.h"
#include "map/rects.h"
#include "map/waypoints.h"

namespace gridreach {
namespace {

class Marker {
 public:
  Marker(float mark_size, Canvas& canvas)
      : size_(mark_size), canvas_(canvas), viewport_(canvas.viewport()) {}

  void PaintWall(std::span<const Rect> wall) {
    const std::vector<Rect> pixels = PixelsOf(wall);
    if (pixels.empty()) return;
    canvas_.FillUnion(pixels, ThinLineMargin(), {palette::kWall, 'X'});
    Rect hull = pixels.front();
    for (const Rect& rect : pixels) hull = hull.Hull(rect);
    RingIfSmall(hull, palette::kWall);
  }

  // Each crossing gets a ring of its own, unless it is near the one before.
  void PaintBreach(std::span<const Rect> breach) {
    const std::vector<Rect> pixels = PixelsOf(breach);
    if (pixels.empty()) return;
    const int32_t margin = 2 * ThinLineMargin();
    if (margin > 0) canvas_.FillUnion(pixels, margin + 1, {palette::kInk});
    canvas_.FillUnion(pixels, margin, {palette::kBreach, 'B'});
    Rect group = pixels.front();
    for (const Rect& rect : pixels) {
      if (!Widen(group, Scaled(kSmall), Scaled(kSmall), viewport_.pixels()).Overlaps(rect)) {
        RingIfSmall(group, palette::kBreach);
        group = rect;
      }
      group = group.Hull(rect);
    }
    RingIfSmall(group, palette::kBreach);
  }

  void PaintPath(const Waypoints& waypoints) {
    std::vector<Rect> strokes;
    for (size_t i = 1; i < waypoints.size(); ++i) {
      // Only the part in the window, so that the cost does not follow the leg's length.
      const Walk leg(waypoints[i - 1], waypoints[i]);
      const Steps steps = leg.In(viewport_.window());
      if (steps.empty()) continue;
      const Point a = viewport_.CentreOf(leg.At(steps.first));
      const Point b = viewport_.CentreOf(leg.At(steps.last));
      if (a.x == b.x || a.y == b.y) {
        strokes.push_back(Rect::OfCorners(a, b));
        continue;
      }
      const Walk pixels(a, b);
      for (int64_t t = 0; t <= pixels.steps(); ++t) strokes.push_back(Rect::OfCell(pixels.At(t)));
    }
    const int32_t margin = std::max(Scaled(1), static_cast<int32_t>(0.1 / viewport_.scale()));
    canvas_.FillUnion(strokes, margin, {palette::kPath, '*'});
  }

  // A dashed line joins the ends of each link, unless there are so many that they would hide the
  // map. Those that the path takes always have one, in its colour.
  void PaintLinkLines(const Links& links, std::span<const LinkTaken> taken) {
    constexpr int64_t kMostLines = 500;
    absl::flat_hash_set<int64_t> on_path;
    for (const LinkTaken& link : taken) on_path.insert(link.link);
    std::array<std::vector<Rect>, 2> dashes;
    links.ForEach([&](const Link& link) {
      const bool is_taken = on_path.contains(link.number);
      if (is_taken || links.size() <= kMostLines) AddDashes(link, dashes.at(is_taken ? 1 : 0));
    });
    canvas_.FillUnion(dashes[0], Scaled(0.5F), {palette::kLink});
    canvas_.FillUnion(dashes[1], Scaled(1), {palette::kPath});
  }

  // An end where a link can be entered is a disc, and one where it can only be left is a ring.
  void MarkLinkEnds(const Links& links) {
    constexpr int64_t kMostBigMarks = 2000;
    const float radius = std::max((links.size() <= kMostBigMarks ? 5 : 1.5F) * size_,
                                  static_cast<float>(0.25 / viewport_.scale()));
    for (const bool entrances : {false, true}) {
      links.ForEach([&](const Link& link) {
        for (const auto& [end, is_entrance] :
             {std::pair(link.from, true), {link.to, !link.one_way}}) {
          if (is_entrance != entrances || !viewport_.window().Contains(end)) continue;
          const Point centre = viewport_.CentreOf(end);
          canvas_.Disc(centre, radius, {palette::kLink, 'L'});
          if (!is_entrance && radius >= 2) canvas_.Disc(centre, radius / 2, {palette::kWhite});
        }
      });
    }
  }

  void MarkEnd(Point cell, void (Canvas::*shape)(Point, float, const Brush&), const Brush& brush) {
    if (!viewport_.window().Contains(cell)) return;
    const float radius = std::max(8 * size_, static_cast<float>(0.3 / viewport_.scale()));
    Point centre = viewport_.CentreOf(cell);
    if (radius >= 2) {
      // A mark at the edge moves in, so that all of it shows.
      const Rect inner = Widen(viewport_.pixels(), -Scaled(11), -Scaled(11), viewport_.pixels());
      if (!inner.empty()) centre = ClosestCellIn(inner, centre);
      (canvas_.*shape)(centre, radius + 3, {palette::kInk});
      (canvas_.*shape)(centre, radius + 2, {palette::kWhite});
    }
    (canvas_.*shape)(centre, radius, brush);
  }

 private:
  static constexpr float kSmall = 16;  // What is easily missed, in a picture of 1000 pixels.

  int32_t Scaled(float at_1000_pixels) const {
    return static_cast<int32_t>(std::lround(at_1000_pixels * size_));
  }
  // Thickens what is one cell thick, unless a cell is a few pixels already.
  int32_t ThinLineMargin() const {
    constexpr double kThinCellsPerPixel = 0.4;
    return viewport_.scale() > kThinCellsPerPixel ? Scaled(1) : 0;
  }

  void AddDashes(const Link& link, std::vector<Rect>& dashes) const {
    const int32_t dash = Scaled(8);
    const Walk leg(link.from, link.to);
    const Steps steps = leg.In(viewport_.window());
    if (steps.empty() || dash < 2) return;  // A picture in a terminal has no room for them.
    const Walk pixels(viewport_.CentreOf(leg.At(steps.first)),
                      viewport_.CentreOf(leg.At(steps.last)));
    for (int64_t t = 0; t <= pixels.steps(); ++t) {
      if (t / dash % 2 == 0) dashes.push_back(Rect::OfCell(pixels.At(t)));
    }
  }

  std::vector<Rect> PixelsOf(std::span<const Rect> rects) const {
    std::vector<Rect> pixels;
    for (const Rect& rect : rects) {
      if (rect.Overlaps(viewport_.window())) pixels.push_back(viewport_.PixelsOf(rect));
    }
    return pixels;
  }

  void RingIfSmall(const Rect& pixels, Colour colour) {
    constexpr float kSmallestWithRings = 0.2F;  // A picture in a terminal has no room for them.
    if (size_ < kSmallestWithRings || std::max(pixels.width(), pixels.height()) > Scaled(kSmall))
      return;
    const Point centre = {(pixels.x1 + pixels.x2) / 2, (pixels.y1 + pixels.y2) / 2};
    const float radius = 22 * size_;
    const float thickness = std::max(1.5F, 3 * size_);
    canvas_.Ring(centre, radius, thickness + 2, {palette::kInk});
    canvas_.Ring(centre, radius, thickness, {colour});
  }

  const float size_;
  Canvas& canvas_;
  const Viewport& viewport_;
};

}  // namespace

void PaintCuts(const BoxTree& cuts, float mark_size, Canvas& canvas) {
  const Viewport& viewport = canvas.viewport();
  // A cut is about 5 pixels thick, unless its cells are thicker.
  const double missing = std::max(0.0, 5 * mark_size - 1 / viewport.scale());
  const auto margin = static_cast<int32_t>(std::lround(missing / 2));
  const Viewport padded = viewport.Padded(margin + 1);
  std::vector<Rect> pixels;
  cuts.ForEachIn(padded.window(),
                 [&](const Rect& cut, uint32_t) { pixels.push_back(padded.PixelsOf(cut)); });
  if (margin > 0) canvas.FillUnion(pixels, margin + 1, {palette::kWhite});
  canvas.FillUnion(pixels, margin, {palette::kCut, 'C'});
}

void PaintMarks(const Overlays& overlays, std::span<const Waypoints> lines, const Legend& legend,
                float mark_size, Canvas& canvas) {
  Marker marker(mark_size, canvas);
  marker.PaintWall(overlays.wall);
  if (legend.links != nullptr) marker.PaintLinkLines(*legend.links, overlays.path_links);
  for (const Waypoints& line : lines) marker.PaintPath(line);
  if (legend.links != nullptr) marker.MarkLinkEnds(*legend.links);
  PaintCuts(BoxTree::Of(overlays.cuts), mark_size, canvas);
  for (const Point start : overlays.starts)
    marker.MarkEnd(start, &Canvas::Disc, {palette::kStart, 'S'});
  for (const Point goal : overlays.goals)
    marker.MarkEnd(goal, &Canvas::Diamond, {palette::kGoal, 'E'});
  marker.PaintBreach(overlays.breach);
}

}  // namespace gridreach
