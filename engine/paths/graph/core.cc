// Finding places and courses in a core.

#include "paths/graph/core.h"

#include <cassert>

namespace gridreach {

void Core::FindRooms(std::span<const Point> points, std::span<uint32_t> rooms) const {
  locator.Find(points, rooms);
  for (uint32_t& room : rooms.first(points.size())) --room;
}

Place Core::PlaceIn(uint32_t room, Point point) const {
  RowId row = room_rows[room];
  const ChainId id = rows[row].chain;
  const Chain& chain = chains[id];
  if (point.y != rows[row].row.y && row != chain.first) {
    if (point.y != rows[row - 1].row.y) return {point, row - 1, row};
    --row;
  }
  if (row == chain.first) {
    return chain.hook == kNoId ? Place{point, row, row, chain.node}
                               : Place{point, chain.hook, chain.hook};
  }
  const bool ends_edge = id < edges.size() && row + 1 == chains[id + 1].first;
  return {point, row, row, ends_edge ? edges[id].lower : kNoId};
}

std::optional<Place> Core::PlaceOf(Point point) const {
  const uint32_t label = locator.Find(point);
  if (label == 0) return std::nullopt;
  return PlaceIn(label - 1, point);
}

Rect Core::RoomAt(uint32_t room) const {
  const RowId id = room_rows[room];
  const Row& row = rows[id].row;
  const Row& other = id == chains[rows[id].chain].first ? row : rows[id - 1].row;
  const int32_t y = other.x1 == row.x1 && other.x2 == row.x2 ? other.y : row.y;
  return Rect::OfCorners({row.x1, row.y}, {row.x2, y});
}

absl::InlinedVector<Place, 2> Core::ExitsOf(const Place& place) const {
  const ChainId branch = BranchOf(place);
  if (branch == kNoId) return {place};
  const Place head = PlaceOn(chains[branch].first, chains[branch].node);
  if (branch >= edges.size()) return {head};
  return {head, PlaceOn(chains[branch + 1].first - 1, edges[branch].lower)};
}

Course Core::Between(const Place& from, const Place& to) const {
  Course course = {.start = RowThrough(from), .end = RowThrough(to)};
  // Climbs from both ends until they are on one chain. New spans go between the two climbs.
  RowSpan a = {from.first, from.last};
  RowSpan b = {to.first, to.last};
  size_t middle = 0;
  while (rows[a.from].chain != rows[b.from].chain) {
    const bool a_is_deeper = rows[a.from].chain > rows[b.from].chain;
    RowSpan& deeper = a_is_deeper ? a : b;
    const Chain& chain = chains[rows[deeper.from].chain];
    assert(chain.hook != kNoId);
    course.spans.insert(course.spans.begin() + middle,
                        a_is_deeper ? RowSpan{a.from, chain.first} : RowSpan{chain.first, b.from});
    if (a_is_deeper) ++middle;
    deeper = {chain.hook, chain.hook};
  }
  if (a.to <= b.from) {
    course.spans.insert(course.spans.begin() + middle, {a.to, b.from});
  } else if (b.to <= a.from) {
    course.spans.insert(course.spans.begin() + middle, {a.from, b.to});
  }
  return course;
}

Tube Core::Extend(Tube tube, RowSpan span) const {
  while (span.from != span.to) {
    const Hop hop = FirstHop(span);
    tube = tube.Then(hop.down == nullptr ? Tube::Of(PassageOf(hop.span), rule != Diagonal::kNever)
                                         : hop.tube());
    span.from = hop.span.to;
  }
  return tube;
}

Tube Core::TubeAlong(const Course& course) const {
  const auto across = [&](const Row& from, const Row& to) {
    return Tube::Of(PassageOf(from, to), rule != Diagonal::kNever);
  };
  if (course.spans.empty()) return across(course.start, course.end);
  Tube tube = across(course.start, rows[course.spans.front().from].row);
  for (const RowSpan span : course.spans) tube = Extend(tube, span);
  return tube.Then(across(rows[course.spans.back().to].row, course.end));
}

// The leg either stays in one branch, or leaves a's by an exit, goes down edges from node to node,
// and comes into b's by an exit.
bool Core::IsClear(Place a, Place b) const {
  if (a.point.y == b.point.y) return RowThrough(a).x1 == RowThrough(b).x1;
  if (a.point.y > b.point.y) std::swap(a, b);
  const int32_t dx = std::clamp(b.point.x - a.point.x, -1, 1);
  const auto cell_on = [&](int32_t y) { return Point{a.point.x + dx * (y - a.point.y), y}; };
  const auto is_level = [&](int32_t y) { return a.point.y <= y && y <= b.point.y; };
  const auto holds = [&](const Place& upper, const Place& lower) {
    return is_level(upper.point.y) && is_level(lower.point.y) && upper.point.y <= lower.point.y &&
           TubeAlong(Between(upper, lower)).Holds(cell_on(upper.point.y), cell_on(lower.point.y));
  };
  if (BranchOf(a) == BranchOf(b) && a.node == kNoId && holds(a, b)) return true;

  NodeId node = kNoId;
  NodeId last = kNoId;
  for (const Place& exit : ExitsOf(a)) node = holds(a, exit) ? exit.node : node;
  if (node == kNoId) return false;
  for (const Place& exit : ExitsOf(b)) last = holds(exit, b) ? exit.node : last;
  while (node < last && last != kNoId) {
    const Point cell = cell_on(nodes[node].row.y);
    const Fan<true> fan = FanOf<true>(node);
    node = kNoId;  // Unless the leg goes on down one of its edges.
    for (uint32_t i = fan.FirstReaching(cell.x); i < fan.end && fan.entry(i).x1 <= cell.x; ++i) {
      const int32_t y = nodes[fan.other(i)].row.y;
      if (is_level(y) && fan.edge(i).down.Holds(cell, cell_on(y))) node = fan.other(i);
    }
  }
  return node == last && last != kNoId;
}

}  // namespace gridreach
