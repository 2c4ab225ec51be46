// Arrays from a flood on the plane. Each way into a room is a funnel, whose lookouts light it
// through their wedges. A room is open, so no cell of a box in it is further than its middle by
// more than its radius; and that leaves few lights for a small box.

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"
#include "map/rects.h"
#include "paths/angles/angle_distances.h"

namespace gridreach {

class AngleDistances::Painter {
 public:
  Painter(const AngleDistances& owner, const Rect& window, std::span<double> lengths)
      : owner_(owner),
        flood_(owner.flood_),
        map_(flood_.map),
        core_(map_.core()),
        window_(window),
        lengths_(lengths) {}

  // The cells of `box` are all on one of the room's two rows, or all between those.
  void Paint(uint32_t room, const Rect& box) {
    const Place middle = core_.PlaceIn(room, MiddleOf(box));
    const double at_middle = owner_.BestAt(middle, lookouts_).length;
    if (box.area() == 1) {
      lengths_[CellNumber(window_, middle.point)] = at_middle;
      return;
    }
    // No way that is this long to the middle is the shortest to any cell.
    const double too_long = Slack(std::min(at_middle, flood_.limit) + 2 * RadiusOf(box));
    lights_.clear();
    flood_.ForEachSourceNear(core_.BranchOf(middle), middle.point, too_long, [&](auto& source) {
      AddLights({source.place.point, source.start}, {}, core_.Between(source.place, middle));
    });
    for (const Place& exit : core_.ExitsOf(middle)) AddLightsFrom(exit, middle, too_long);
    Paint(box, 0);
  }

 private:
  struct Light {
    Point at;
    double length;
    Wedge wedge;
  };

  // Infinite if the light does not see the cell.
  double LengthAt(const Light& light, Point cell) const {
    const Geometry& plane = map_.geometry();
    return cell.y == light.at.y || light.wedge.Holds(plane.SlopeOf(light.at, cell))
               ? light.length + plane.Length(light.at, cell)
               : INFINITY;
  }

  static double Slack(double length) { return length * (1 + 1e-12) + 1e-9; }
  static Point MiddleOf(const Rect& box) {
    return {box.x1 + (box.x2 - box.x1) / 2, box.y1 + (box.y2 - box.y1) / 2};
  }
  double RadiusOf(const Rect& box) const {
    return map_.geometry().Length(MiddleOf(box), box.high());
  }

  // For the ways from `eye`, which start within `wedge`, along the course.
  void AddLights(const Bend& eye, const Wedge& wedge, const Course& course) {
    lookouts_.SetAlong(map_, eye.at, course);
    const std::span<const Bend> bends = lookouts_.bends();
    for (const Lookout& lookout : lookouts_.all()) {
      Light light = {lookout.at, eye.length + lookout.length, lookout.wedge};
      if (lookout.bend == 0) {
        light.wedge = {std::max(wedge.left, light.wedge.left),
                       std::min(wedge.right, light.wedge.right)};
      } else {
        uint32_t second = lookout.bend;
        while (bends[second].before != 0) second = bends[second].before;
        const Point turn = bends[second].at;
        if (turn.y != eye.at.y && !wedge.Holds(map_.geometry().SlopeOf(eye.at, turn))) continue;
      }
      lights_.push_back(light);
    }
  }

  void AddLightsFrom(const Place& exit, const Place& middle, double too_long) {
    const Course course = middle.node == kNoId ? core_.Between(exit, middle) : Course{};
    const int32_t row = map_.RowOf(exit.node);
    const auto add = [&](const Bend& eye, const Wedge& wedge) {
      if (eye.length + map_.geometry().Length(eye.at, middle.point) <= too_long)
        AddLights(eye, wedge, course);
    };
    const bool is_head = core_.chains[core_.rows[exit.first].chain].first == exit.first;
    const bool goes_down =
        middle.node == kNoId && core_.rows[is_head ? exit.first + 1 : exit.first - 1].row.y > row;
    for (const Sighting& seen : flood_.SightingsAt(exit.node)) {
      const Bend& eye = flood_.bends[seen.bend];
      if (eye.at.y == row) {
        add(eye, {});
      } else if (middle.node != kNoId || (seen.down != 0) == goes_down) {
        add(eye, seen.wedge);
      }
    }
    for (const CornerId corner : map_.OnRowOf(exit.node)) add(flood_.bends[corner], {});
  }

  // The lights from `first` on are those that may matter in the box.
  void Paint(const Rect& box, size_t first) {
    constexpr int64_t kMostLightsByCells = 512;
    const size_t end = lights_.size();
    if (end - first <= 2 || box.area() == 1 ||
        box.area() * static_cast<int64_t>(end - first) <= kMostLightsByCells) {
      for (size_t i = first; i < end; ++i) Shine(lights_[i], box);
      return;
    }
    Rect low = box;
    Rect high = box;
    if (box.width() >= box.height()) {
      high.x1 = (low.x2 = MiddleOf(box).x) + 1;
    } else {
      high.y1 = (low.y2 = MiddleOf(box).y) + 1;
    }
    for (const Rect& half : {low, high}) {
      const Point middle = MiddleOf(half);
      double least = INFINITY;
      for (size_t i = first; i < end; ++i) least = std::min(least, LengthAt(lights_[i], middle));
      const double too_long = Slack(least + 2 * RadiusOf(half));
      for (size_t i = first; i < end; ++i) {
        const Light light = lights_[i];
        if (light.length + map_.geometry().Length(light.at, middle) <= too_long &&
            MaySee(light, half))
          lights_.push_back(light);
      }
      Paint(half, end);
      lights_.resize(end);
    }
  }

  bool MaySee(const Light& light, const Rect& box) const {
    if (box.y1 <= light.at.y && light.at.y <= box.y2) return true;
    const auto slope = [&](int32_t x, int32_t y) {
      return map_.geometry().SlopeOf(light.at, {x, y});
    };
    return !(std::max(slope(box.x2, box.y1), slope(box.x2, box.y2)) < light.wedge.left) &&
           !(light.wedge.right < std::min(slope(box.x1, box.y1), slope(box.x1, box.y2)));
  }

  void Shine(const Light light, const Rect& box) const {
    for (int32_t y = box.y1; y <= box.y2; ++y) {
      double* length = &lengths_[CellNumber(window_, {box.x1, y})];
      for (int32_t x = box.x1; x <= box.x2; ++x, ++length)
        *length = std::min(*length, LengthAt(light, {x, y}));
    }
  }

  const AngleDistances& owner_;
  const CornerFlood& flood_;
  const Corners& map_;
  const Core& core_;
  const Rect window_;
  const std::span<double> lengths_;
  Lookouts lookouts_;
  std::vector<Light> lights_;
};

absl::Status AngleDistances::FillByCells(const Rect& window, std::span<double> lengths) const {
  std::vector<Point> row(window.width());
  std::vector<Nearest> found(row.size());
  for (int32_t y = window.y1; y <= window.y2; ++y) {
    GR_TRY(Checkpoint("field", y - window.y1, window.height()));
    for (int32_t x = window.x1; x <= window.x2; ++x) row[x - window.x1] = {x, y};
    Find(row, found);
    std::ranges::transform(found, &lengths[CellNumber(window, row[0])], [](const Nearest& nearest) {
      return nearest.source == Nearest::kNone ? INFINITY : nearest.length.value();
    });
  }
  return absl::OkStatus();
}

absl::Status AngleDistances::Fill(const Rect& window, std::span<double> lengths) const {
  constexpr int64_t kCellsPerRoom = 256;  // Starting on a room takes as long as filling these.
  if (flood_.map.geometry().globe()) return FillByCells(window, lengths);
  std::ranges::fill(lengths, INFINITY);
  const Core& core = flood_.map.core();
  Painter painter(*this, window, lengths);
  Pacer pacer("field", 1 << 20);
  for (uint32_t room = 0; room < core.room_rows.size(); ++room) {
    const auto [x1, y1, x2, y2] = core.RoomAt(room);
    for (const Rect& rows : {Rect{x1, y1, x2, y1}, Rect{x1, y1 + 1, x2, y2 - 1},
                             Rect{x1, std::max(y2, y1 + 1), x2, y2}}) {
      if (rows.empty() || !rows.Overlaps(window)) continue;
      painter.Paint(room, rows.Intersection(window));
      GR_TRY(pacer.Add(rows.Intersection(window).area() + kCellsPerRoom));
    }
  }
  return absl::OkStatus();
}

}  // namespace gridreach
