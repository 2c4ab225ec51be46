// Reachability, paths, regions and the list of links.

#include <algorithm>

#include "world.h"

namespace gridreach::c {
namespace {

using Setting = Session::Setting;

// The queries of a batch.
class Pairs {
 public:
  enum Kind { kSideBySide, kEveryPair };

  Pairs(const Setting& setting, const double* starts, size_t start_count, const double* goals,
        size_t goal_count, Kind kind = kSideBySide)
      : starts_(PointsOf(setting.units, starts, "starts", start_count)),
        goals_(PointsOf(setting.units, goals, "goals", goal_count)),
        is_every_pair_(kind == kEveryPair || start_count == 1 || goal_count == 1),
        snapper_(setting.request.SnapperOn(*setting.map, setting.units)) {
    if (!is_every_pair_ && start_count != goal_count) {
      Refuse("there are ", start_count, " starts and ", goal_count,
             " goals; give as many of each, or one of either");
    }
    if (is_every_pair_ && goal_count > 0 && start_count > SIZE_MAX / goal_count) {
      throw std::bad_alloc();
    }
  }

  size_t size() const { return starts_.size() * (is_every_pair_ ? goals_.size() : 1); }
  Query operator[](size_t i) const {
    if (!is_every_pair_) return {starts_[i], goals_[i]};
    return {starts_[i / goals_.size()], goals_[i % goals_.size()]};
  }

  // Calls answer(first, queries) for one chunk after another, once their ends have snapped.
  void ForEachChunk(absl::FunctionRef<void(size_t, std::span<const Query>)> answer) {
    constexpr size_t kChunk = 1 << 16;
    std::vector<Query> queries;
    for (size_t first = 0; first < size(); first += kChunk) {
      queries.resize(std::min(kChunk, size() - first));
      for (size_t i = 0; i < queries.size(); ++i) queries[i] = (*this)[first + i];
      if (snapper_) Ok(snapper_->SnapAll(queries));
      answer(first, queries);
    }
  }

 private:
  const Points starts_;
  const Points goals_;
  const bool is_every_pair_;
  std::optional<Snapper> snapper_;
};

void FindLengths(const Setting& setting, Pairs pairs, double* lengths) {
  const std::span<double> out = Given(lengths, "lengths", pairs.size());
  if (setting.request.cells) Refuse("`cells` is for paths, and not for lengths");
  PathOptions options = setting.request.PathOptionsIn(setting.units);
  options.waypoints = false;
  PathBatch batch = setting.map->NewBatch(options, setting.request.read.threads);
  pairs.ForEachChunk([&](size_t first, std::span<const Query> queries) {
    for (const Path& path : Ok(batch.Find(queries))) {
      out[first++] = path.length() * setting.units.cell_size();
    }
  });
}

}  // namespace

extern "C" {

gr_result gr_reach(gr_world* world, const double* starts, size_t start_count, const double* goals,
                   size_t goal_count, const char* options, uint8_t* statuses) {
  return Guard([&] {
    const Setting& setting = Given(world, "world").Set(Op::kReach, options);
    const Request& request = setting.request;
    if (request.search.nearest) Refuse("`nearest` is for paths, and not for statuses");
    if (request.straight) Ok(request.Check());
    Pairs pairs(setting, starts, start_count, goals, goal_count);
    const auto out = Given(reinterpret_cast<Outcome*>(statuses), "statuses", pairs.size());
    pairs.ForEachChunk([&](size_t first, std::span<const Query> queries) {
      LiveIndex& map = *setting.map;
      const std::span<Outcome> part = out.subspan(first, queries.size());
      if (queries.size() > 1) {
        const int threads = request.read.threads;
        return Ok(request.straight ? map.Visible(queries, part, threads)
                                   : map.Reach(queries, part, threads));
      }
      const auto [from, to] = queries[0];
      part[0] = request.straight ? map.Visible(from, to) : map.Reach(from, to);
    });
  });
}

gr_result gr_lengths(gr_world* world, const double* starts, size_t start_count, const double* goals,
                     size_t goal_count, const char* options, double* lengths) {
  return Guard([&] {
    const Setting& setting = Given(world, "world").Set(Op::kPath, options);
    FindLengths(setting, {setting, starts, start_count, goals, goal_count}, lengths);
  });
}

gr_result gr_matrix(gr_world* world, const double* starts, size_t start_count, const double* goals,
                    size_t goal_count, const char* options, double* lengths) {
  return Guard([&] {
    const Setting& setting = Given(world, "world").Set(Op::kPath, options);
    FindLengths(setting, {setting, starts, start_count, goals, goal_count, Pairs::kEveryPair},
                lengths);
  });
}

gr_result gr_find_paths(gr_world* world, const double* starts, size_t start_count,
                        const double* goals, size_t goal_count, const char* options,
                        const gr_path** paths) {
  return Guard([&] {
    const Setting& setting = Given(world, "world").Set(Op::kPath, options);
    const Request& request = setting.request;
    Given(paths, "paths");
    Pairs pairs(setting, starts, start_count, goals, goal_count);
    PathBatch batch =
        setting.map->NewBatch(request.PathOptionsIn(setting.units), request.read.threads);
    world->paths.Clear();
    pairs.ForEachChunk([&](size_t first, std::span<const Query> queries) {
      const std::vector<Path> found = Ok(batch.Find(queries));
      for (size_t i = 0; i < found.size(); ++i) {
        world->paths.Add(found[i], setting.units, setting.map->legend(), request.cells).snapped =
            SnappedEnds(pairs[first + i], queries[i]);
      }
    });
    *paths = world->paths.Finish(setting.units);
  });
}

gr_result gr_find_path(gr_world* world, const double* starts, size_t start_count,
                       const double* goals, size_t goal_count, const char* options,
                       const gr_path** path) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kPath, options);
    Given(path, "path");
    if (start_count == 0 || goal_count == 0) Refuse("a path needs a start and a goal");
    Points from = PointsOf(units, starts, "starts", start_count);
    Points to = PointsOf(units, goals, "goals", goal_count);
    const Query given = {from[0], to[0]};
    if (std::optional<Snapper> snapper = request.SnapperOn(*map, units))
      Ok(snapper->SnapEnds(from, to));
    const Path found = Ok(map->FindBetween(from, to, request.PathOptionsIn(units)));
    world->paths.Clear();
    world->paths.Add(found, units, map->legend(), request.cells).snapped =
        SnappedEnds(given, {from[0], to[0]});
    *path = world->paths.Finish(units);
  });
}

gr_result gr_region_ids(gr_world* world, const double* points, size_t count, const char* options,
                        int32_t* ids) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kRegions, options);
    const std::span<int32_t> out = Given(ids, "ids", count);
    const Points cells = PointsOf(units, points, "points", count);
    std::ranges::copy(Ok(Ok(map->Snapshot()).RegionIds(cells)), out.begin());
  });
}

gr_result gr_labels(gr_world* world, const char* window, const char* options, gr_grid* labels) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kRegions, options);
    const Rect cells = WindowOf(window, units, map->bounds());
    const std::span<int32_t> values = MakeGrid(cells, world->labels, Given(labels, "labels"));
    Ok(Ok(map->Snapshot()).Labels(cells, values, request.read.threads));
  });
}

gr_result gr_list_links(gr_world* world, const char* options, const gr_link_info** links,
                        size_t* count) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kInfo, options);
    world->link_infos.clear();
    world->links = map->legend().ListLinks();
    for (const Link& link : world->links) {
      gr_link_info info = {.cost = link.cost * units.cell_size(),
                           .link = static_cast<int32_t>(link.number),
                           .one_way = link.one_way ? 1 : 0,
                           .name = link.name.c_str(),
                           .group = link.group.c_str()};
      units.PlaceOf(link.from, {info.from, units.dimensions()});
      units.PlaceOf(link.to, {info.to, units.dimensions()});
      world->link_infos.push_back(info);
    }
    Given(links, "links") = world->link_infos.data();
    Given(count, "count") = world->link_infos.size();
  });
}

}  // extern "C"
}  // namespace gridreach::c
