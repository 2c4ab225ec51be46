#include "paths/angles/lookouts.h"

namespace gridreach {

void Lookouts::Pull(const Corners& map, Point start, const Course& course) {
  funnel_.Start(map.geometry(), {start});
  map.posts().ForEachPost(map.core(), course, [&](const Post& post) { funnel_.Pass(post); });
}

uint32_t Lookouts::AddBend(const Geometry& geometry, Point at, uint32_t before) {
  const double length =
      before == Bend::kFirst ? 0 : bends_[before].length + geometry.Length(bends_[before].at, at);
  bends_.push_back({at, length, before});
  return static_cast<uint32_t>(bends_.size() - 1);
}

void Lookouts::AddFunnel(const Geometry& geometry, NodeId node, bool down) {
  const auto add = [&](uint32_t bend) -> Wedge& {
    lookouts_.push_back({bends_[bend].at, bends_[bend].length, bend, {}, node, down});
    return lookouts_.back().wedge;
  };
  uint32_t apex = Bend::kFirst;
  for (const Post& post : funnel_.way()) apex = AddBend(geometry, post.at, apex);
  const size_t apex_lookout = lookouts_.size();
  add(apex);
  // A leg of a chain is the outer limit of the lookout before it, and the inner of the one after.
  for (const bool right : {false, true}) {
    size_t before = apex_lookout;
    for (const Post& post : funnel_.chain(right)) {
      const Point eye = lookouts_[before].at;
      (right ? lookouts_[before].wedge.right : lookouts_[before].wedge.left) =
          geometry.SlopeOf(eye, post.at);
      Wedge& wedge = add(AddBend(geometry, post.at, lookouts_[before].bend));
      (right ? wedge.left : wedge.right) = geometry.Onward(eye, post.at);
      before = lookouts_.size() - 1;
    }
  }
}

void Lookouts::SetAlong(const Corners& map, Point start, const Course& course) {
  bends_.clear();
  lookouts_.clear();
  Pull(map, start, course);
  AddFunnel(map.geometry(), kNoId, /*down=*/false);
}

void Lookouts::SetFor(const Corners& map, const Place& place) {
  bends_.clear();
  lookouts_.clear();
  const Core& core = map.core();
  if (place.node != kNoId) {
    funnel_.Start(map.geometry(), {place.point});
    for (const bool down : {false, true}) AddFunnel(map.geometry(), place.node, down);
    return;
  }
  for (const Place& exit : core.ExitsOf(place)) {
    const Course course = core.Between(place, exit);
    Pull(map, place.point, course);
    // From the room beside the exit there is no door to pass, and the exit's own row stands for
    // one.
    funnel_.Pass({{course.end.x1, map.geometry().Row(course.end.y)}, 0});
    funnel_.Pass({{course.end.x2, map.geometry().Row(course.end.y)}, 1});
    const bool is_head = core.chains[core.rows[exit.first].chain].first == exit.first;
    const RowId next_to_exit = is_head ? exit.first + 1 : exit.first - 1;
    AddFunnel(map.geometry(), map.OriginalOf(exit.node),
              /*down=*/core.rows[next_to_exit].row.y < course.end.y);
  }
}

std::span<const Post> Lookouts::Within(const Corners& map, const Place& from, const Place& to) {
  Pull(map, from.point, map.core().Between(from, to));
  funnel_.EndAt({to.point});
  return funnel_.way();
}

double LengthOf(const Geometry& geometry, std::span<const Post> way) {
  double length = 0;
  for (size_t i = 1; i < way.size(); ++i) length += geometry.Length(way[i - 1].at, way[i].at);
  return length;
}

void AddSlantingLeg(const Geometry& geometry, Waypoints& path, Point to) {
  const size_t n = path.size();
  if (n >= 1 && to == path.back()) return;
  if (n >= 2 && geometry.AreInLine(path[n - 2], path[n - 1], to)) path.pop_back();
  path.push_back(to);
}

void AddWayBack(const Geometry& geometry, Waypoints& path, std::span<const Bend> bends,
                uint32_t bend) {
  for (; bend != Bend::kFirst; bend = bends[bend].before)
    AddSlantingLeg(geometry, path, bends[bend].at);
}

}  // namespace gridreach
