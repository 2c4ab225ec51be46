#include "paths/angles/lookouts.h"

namespace gridreach {

void Lookouts::Pull(const Corners& map, Point start, const Course& course) {
  funnel_.Start({start});
  map.posts().ForEachPost(map.core(), course, [&](const Post& post) { funnel_.Pass(post); });
}

uint32_t Lookouts::AddBend(Point at, uint32_t before) {
  const double length =
      before == Bend::kFirst ? 0 : bends_[before].length + LegLength(bends_[before].at, at);
  bends_.push_back({at, length, before});
  return static_cast<uint32_t>(bends_.size() - 1);
}

void Lookouts::AddFunnel(NodeId node, bool down) {
  const auto add = [&](uint32_t bend) -> Wedge& {
    lookouts_.push_back({bends_[bend].at, bends_[bend].length, bend, {}, node, down});
    return lookouts_.back().wedge;
  };
  uint32_t apex = Bend::kFirst;
  for (const Post& post : funnel_.way()) apex = AddBend(post.at, apex);
  const size_t apex_lookout = lookouts_.size();
  add(apex);
  // A leg of a chain is the outer limit of the lookout before it, and the inner of the one after.
  for (const bool right : {false, true}) {
    size_t before = apex_lookout;
    for (const Post& post : funnel_.chain(right)) {
      const Slope slope = Slope::Of(lookouts_[before].at, post.at);
      (right ? lookouts_[before].wedge.right : lookouts_[before].wedge.left) = slope;
      Wedge& wedge = add(AddBend(post.at, lookouts_[before].bend));
      (right ? wedge.left : wedge.right) = slope;
      before = lookouts_.size() - 1;
    }
  }
}

void Lookouts::SetAlong(const Corners& map, Point start, const Course& course) {
  bends_.clear();
  lookouts_.clear();
  Pull(map, start, course);
  AddFunnel(kNoId, /*down=*/false);
}

void Lookouts::SetFor(const Corners& map, const Place& place) {
  bends_.clear();
  lookouts_.clear();
  const Core& core = map.core();
  if (place.node != kNoId) {
    funnel_.Start({place.point});
    for (const bool down : {false, true}) AddFunnel(place.node, down);
    return;
  }
  for (const Place& exit : core.ExitsOf(place)) {
    const Course course = core.Between(place, exit);
    Pull(map, place.point, course);
    // From the room beside the exit there is no door to pass, and the exit's own row stands for
    // one.
    funnel_.Pass({{course.end.x1, course.end.y}, 0});
    funnel_.Pass({{course.end.x2, course.end.y}, 1});
    const bool is_head = core.chains[core.rows[exit.first].chain].first == exit.first;
    const RowId next_to_exit = is_head ? exit.first + 1 : exit.first - 1;
    AddFunnel(exit.node, /*down=*/core.rows[next_to_exit].row.y < course.end.y);
  }
}

std::span<const Post> Lookouts::Within(const Corners& map, const Place& from, const Place& to) {
  Pull(map, from.point, map.core().Between(from, to));
  funnel_.EndAt({to.point});
  return funnel_.way();
}

double LengthOf(std::span<const Post> way) {
  double length = 0;
  for (size_t i = 1; i < way.size(); ++i) length += LegLength(way[i - 1].at, way[i].at);
  return length;
}

void AddSlantingLeg(Waypoints& path, Point to) {
  const size_t n = path.size();
  if (n >= 1 && to == path.back()) return;
  if (n >= 2 && AreInLine(path[n - 2], path[n - 1], to)) path.pop_back();
  path.push_back(to);
}

void AddWayBack(Waypoints& path, std::span<const Bend> bends, uint32_t bend) {
  for (; bend != Bend::kFirst; bend = bends[bend].before) AddSlantingLeg(path, bends[bend].at);
}

}  // namespace gridreach
