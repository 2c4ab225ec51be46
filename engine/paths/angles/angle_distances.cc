// Points and paths from a flood.

#include "paths/angles/angle_distances.h"

#include "reach/index_data.h"

namespace gridreach {

AngleDistances::Best AngleDistances::BestAt(const Place& place, Lookouts& lookouts) const {
  const Corners& map = flood_.map;
  Best best;
  flood_.ForEachSourceNear(map.core().BranchOf(place), place.point, best.length, [&](auto& source) {
    const double length =
        source.start + LengthOf(map.geometry(), lookouts.Within(map, place, source.place));
    if (length < best.length) best = {length, source.number, &source};
  });
  lookouts.SetFor(map, place);
  for (const Lookout& own : lookouts.all()) {
    if (own.length >= best.length) continue;
    const auto offer = [&](uint32_t bend) {
      const Bend& eye = flood_.bends[bend];
      const double length = eye.length + map.geometry().Length(eye.at, own.at) + own.length;
      if (length < best.length)
        best = {length, flood_.source_of_bend[bend], nullptr, bend, own.bend};
    };
    const int32_t row = map.RowOf(own.node);
    for (const Sighting& seen : flood_.SightingsAt(own.node)) {
      if (own.IsSeenFrom(map.geometry(), flood_.bends[seen.bend].at, seen.wedge, seen.down != 0,
                         row))
        offer(seen.bend);
    }
    if (own.at.y == row) map.ForEachBeside(own.node, own.at.x, offer);
  }
  return best;
}

void AngleDistances::Find(std::span<const Point> points, std::span<Nearest> found) const {
  Lookouts lookouts;
  for (size_t i = 0; i < points.size(); ++i) {
    const std::optional<Place> place =
        flood_.map.core().PlaceOf(flood_.map.geometry().Turned(points[i]));
    const Best best = place ? BestAt(*place, lookouts) : Best{};
    found[i] = best.length <= flood_.limit && best.source != Nearest::kNone
                   ? Nearest{{.weighted = best.length}, best.source}
                   : Nearest{};
  }
}

absl::StatusOr<Waypoints> AngleDistances::Trace(Point point) const {
  const Geometry& geometry = flood_.map.geometry();
  Lookouts lookouts;
  const std::optional<Place> place = flood_.map.core().PlaceOf(geometry.Turned(point));
  const Best best = place ? BestAt(*place, lookouts) : Best{};
  if (best.source == Nearest::kNone) return InconsistentIndexError();
  Waypoints way;
  if (best.within != nullptr) {
    for (const Post& post : lookouts.Within(flood_.map, *place, best.within->place))
      AddSlantingLeg(geometry, way, post.at);
  } else {
    AddWayBack(geometry, way, lookouts.bends(), best.own_bend);
    std::ranges::reverse(way);
    AddWayBack(geometry, way, flood_.bends, best.bend);
  }
  for (Point& turn : way) turn = geometry.Turned(turn);
  return way;
}

}  // namespace gridreach
