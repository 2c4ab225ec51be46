#include "paths/links/walks.h"

#include <utility>

namespace gridreach {

Turns TurnsOn(bool is_first, bool is_last, Turns turns) {
  if (!is_first) turns.leave.reset();
  if (!is_last) turns.arrive.reset();
  return turns;
}

void AddWalk(Way& way, const Way& walk) {
  way.length.ones += walk.length.ones;
  way.length.roots += walk.length.roots;
  way.length.weighted += walk.length.weighted;
  way.waypoints.insert(way.waypoints.end(), walk.waypoints.begin(), walk.waypoints.end());
}

void AddHop(Way& way, const Hop& hop) {
  way.length.weighted += hop.cost;
  way.links.push_back({hop.link, std::ssize(way.waypoints) - 1});
}

absl::StatusOr<Way> WayBy(Query ends, const Hops& route,
                          absl::FunctionRef<absl::StatusOr<const Way*>(const WalkEnds&)> find) {
  Way way;
  for (size_t i = 0; i <= route.size(); ++i) {
    const bool is_last = i == route.size();
    GR_ASSIGN(const Way* const walk,
              find({i == 0 ? ends.from : route[i - 1].exit, is_last ? ends.to : route[i].entrance,
                    i == 0, is_last}));
    AddWalk(way, *walk);
    if (!is_last) AddHop(way, route[i]);
  }
  return way;
}

absl::StatusOr<Walks::Known> Walks::SearchFor(const WalkEnds& ends, bool with_waypoints) {
  const Turns turns = TurnsOn(ends.is_first, ends.is_last, turns_);
  if (ends.from == ends.to && !(turns.leave && turns.arrive)) return Known{{{}, {ends.from}}};
  std::unique_ptr<Search>& search = searches_[(turns.leave ? 1 : 0) + (turns.arrive ? 2 : 0)];
  if (search == nullptr) search = strategy_.NewSearch(turns);
  // One path can take so many walks that they pay for the whole map. Threads never share a strategy
  // that is still renting.
  if (strategy_.is_renting()) strategy_.Review(0);
  const int64_t before = search->work();
  GR_ASSIGN(Way way, search->Find(ends.from, ends.to, with_waypoints));
  return Known{std::move(way), search->work() - before};
}

absl::StatusOr<const Way*> Walks::Find(const WalkEnds& ends, bool with_waypoints) {
  constexpr size_t kWeightOfEntry = 16;
  constexpr size_t kMostWeight = size_t{1} << 22;  // It comes to a few tens of megabytes.
  if (weight_ > kMostWeight) Forget();
  auto& known = known_[with_waypoints ? 1 : 0];
  auto entry = known.find(ends);
  if (entry == known.end()) {
    GR_ASSIGN(Known found, SearchFor(ends, with_waypoints));
    weight_ += kWeightOfEntry + found.way.waypoints.size();
    entry = known.emplace(ends, std::move(found)).first;
  }
  work_ += entry->second.work;
  return &entry->second.way;
}

void Walks::Forget() {
  known_ = {};
  weight_ = 0;
}

}  // namespace gridreach
