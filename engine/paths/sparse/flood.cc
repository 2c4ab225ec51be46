// One flood of the core answers any point, by its exits and by the sources in its own branch.

#include "paths/sparse/flood.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <mutex>

#include "base/cpu.h"
#include "base/progress.h"
#include "base/status.h"
#include "compress/compress.h"
#include "map/rects.h"
#include "paths/flood/patch_distances.h"
#include "paths/graph/exit_table.h"
#include "paths/graph/pins.h"
#include "paths/sparse/row_lengths.h"
#include "paths/sparse/sparse.h"
#include "paths/sparse/trace.h"
#include "paths/sparse/wavefront.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// A core's ExitTable, once it pays.
class ExitFund {
 public:
  explicit ExitFund(Core core) : core_(std::move(core)) {}

  // Null until the lookups so far would have paid for it. It does not pay where chains are short.
  const ExitTable* TableFor(size_t more_lookups) {
    constexpr size_t kLeastRowsPerChain = 5;
    constexpr size_t kRowsPerLookup = 64;
    if (const ExitTable* const table = table_) return table;
    if (core_.rows.size() < kLeastRowsPerChain * core_.chains.size()) return nullptr;
    if (lookups_.fetch_add(more_lookups) * kRowsPerLookup < core_.rows.size()) return nullptr;
    return table_ = *cache_.Get<ExitTable>([&] { return ExitTable(core_); });
  }

 private:
  const Core core_;
  std::atomic<size_t> lookups_ = 0;
  Cache cache_;
  std::atomic<const ExitTable*> table_ = nullptr;  // The one in the cache.
};

// What all the floods of one core share.
struct FloodAids {
  static constexpr int64_t kMemoBytes = 16 << 20;

  explicit FloodAids(const Core& core) : exits(core) {}

  ExitFund exits;
  WalkMemo memo{kMemoBytes};
  std::mutex memo_mutex;  // A thread that finds it taken does without.
};

template <typename Cost>
class CoreDistances : public Distances {
 public:
  CoreDistances(Core core, std::shared_ptr<FloodAids> aids, const Metric<Cost>& metric)
      : core_(std::move(core)), metric_(metric), aids_(std::move(aids)) {}

  // Returns false if some length within the limit is too long for these costs.
  absl::StatusOr<bool> Flood(std::span<const Place> sources, double limit, int64_t max_bytes) {
    if (!metric_.Fits(core_.bounds)) return false;
    // A cost is within one step of its length.
    const bool is_limited = limit + 2 < static_cast<double>(metric_.most_steps);
    cutoff_ = is_limited ? static_cast<int64_t>(limit + 2) * metric_.straight : metric_.infinity;
    std::vector<NodeCone<Cost>> seeds;
    sources_.reserve(sources.size());
    for (const Place& place : sources) {
      const End<Cost>& end = sources_.emplace_back(core_, metric_, place, sources_.size());
      seeds.insert(seeds.end(), end.exits.begin(), end.exits.end());
      if (end.branch != kNoId) by_branch_.emplace_back(end.branch, sources_.size() - 1);
    }
    std::ranges::sort(by_branch_);
    // From left to right, each is added at the end of its envelope.
    std::ranges::sort(seeds, {},
                      [](const auto& seed) { return std::pair(seed.node, seed.cone.m); });
    Wavefront<Cost> search(metric_, max_bytes);
    GR_ASSIGN(envelopes_, search.Flood(core_, seeds, cutoff_));
    if (is_limited) return true;
    Cost furthest = 0;
    for (const Cone<Cost>& cone : envelopes_.cones) furthest = std::max(furthest, cone.g);
    const Wide steps_beyond = 2 * Wide{core_.summary.deepest} + 2 * core_.bounds.width();
    return !search.was_cut_off() &&
           furthest / metric_.straight + 2 * steps_beyond < metric_.most_steps;
  }

  // Each pass over a group fetches what the next one needs.
  void Find(std::span<const Point> points, std::span<Nearest> found) const override {
    constexpr size_t kGroup = 32;
    const ExitTable* const table = aids_->exits.TableFor(points.size());
    std::array<uint32_t, kGroup> rooms;
    std::array<Place, kGroup> places;
    for (size_t first = 0; first < points.size(); first += kGroup) {
      const auto group = points.subspan(first, std::min(kGroup, points.size() - first));
      const auto for_each_free = [&](const auto& visit) {
        for (size_t i = 0; i < group.size(); ++i) {
          if (rooms[i] != kNoId) visit(i);
        }
      };
      core_.FindRooms(group, rooms);
      for_each_free([&](size_t i) { Prefetch(&core_.room_rows[rooms[i]]); });
      for_each_free([&](size_t i) {
        const int64_t row = core_.room_rows[rooms[i]];
        for (const int near : {0, -4, 4})
          Prefetch(&core_.rows[std::clamp<int64_t>(row + near, 0, std::ssize(core_.rows) - 1)]);
      });
      for_each_free(
          [&](size_t i) { Prefetch(&core_.chains[core_.rows[core_.room_rows[rooms[i]]].chain]); });
      for_each_free([&](size_t i) {
        places[i] = core_.PlaceIn(rooms[i], group[i]);
        if (table != nullptr && places[i].node == kNoId) table->Fetch(places[i]);
      });
      std::fill_n(&found[first], group.size(), Nearest{});
      for_each_free([&](size_t i) {
        const Cost cost = table == nullptr || places[i].node != kNoId
                              ? CostAt({core_, metric_, places[i]})
                              : CostAt(places[i], *table);
        if (cost < cutoff_) found[first + i] = {metric_.Decode(cost), metric_.SourceOf(cost)};
      });
    }
  }

  absl::StatusOr<Waypoints> Trace(Point point) const override {
    const std::optional<Place> place = core_.PlaceOf(point);
    if (!place) return InconsistentIndexError();
    const End<Cost> end(core_, metric_, *place);
    const Cost cost = CostAt(end);
    if (cost >= cutoff_) return InconsistentIndexError();
    const std::unique_lock lock(aids_->memo_mutex, std::try_to_lock);
    return gridreach::Trace<Cost>(
        core_, metric_, [&](NodeId node) { return envelopes_[node]; },
        sources_[metric_.SourceOf(cost)], end, cost, Manner::kKeepHeading,
        lock ? &aids_->memo : nullptr);
  }

  absl::Status Fill(const Rect& window, std::span<double> lengths) const override {
    std::ranges::fill(lengths, INFINITY);
    RoomFiller filler(*this, window, lengths);
    constexpr int64_t kCellsPerRoom = 64;  // Starting on a room takes as long as filling these.
    Pacer pacer("field", 1 << 22);
    for (uint32_t room = 0; room < core_.room_rows.size(); ++room) {
      const Rect rect = core_.RoomAt(room);
      if (!rect.Overlaps(window)) continue;
      filler.Fill(room, rect.Intersection(window));
      GR_TRY(pacer.Add(rect.Intersection(window).area() + kCellsPerRoom));
    }
    return absl::OkStatus();
  }

 private:
  using Envelope = std::vector<Cone<Cost>>;

  // Writes a room's lengths from the envelopes of its first and last rows, and its own sources.
  class RoomFiller {
   public:
    RoomFiller(const CoreDistances& owner, const Rect& window, std::span<double> lengths)
        : owner_(owner),
          core_(owner.core_),
          metric_(owner.metric_),
          window_(window),
          lengths_(lengths),
          merger_(metric_) {}

    void Fill(uint32_t room, const Rect& part) {
      const Place top = core_.PlaceIn(room, part.low());
      const Row whole = core_.RowThrough(top);
      FindEnvelope(top, top_);
      Write(top_, part, part.y1);
      if (part.y1 == part.y2) return;
      FindEnvelope(core_.PlaceIn(room, part.high()), bottom_);
      Write(bottom_, part, part.y2);
      if (part.height() == 2) return;
      const Place inside = core_.PlaceIn(room, {part.x1, part.y1 + 1});
      for (int32_t y = part.y1 + 1; y < part.y2; ++y) {
        middle_.clear();
        const auto add = [&](const Cone<Cost>& cone, int32_t from) {
          const Passage passage =
              core_.PassageOf({from, whole.x1, whole.x2}, {y, whole.x1, whole.x2});
          Lower(middle_, cone.Cross(passage, metric_));
        };
        for (const Cone<Cost>& cone : top_) add(cone, part.y1);
        for (const Cone<Cost>& cone : bottom_) add(cone, part.y2);
        owner_.ForEachSourceIn(core_.BranchOf(inside), [&](const End<Cost>& source) {
          if (source.place.first != inside.first || source.place.last != inside.last) return;
          add(Cone<Cost>::Of(source.place.point.x, source.cost), source.place.point.y);
        });
        Write(middle_, part, y);
      }
    }

   private:
    void Lower(Envelope& envelope, const Cone<Cost>& cone) {
      if (cone.g < owner_.cutoff_ && !merger_.IsCovered(envelope, cone))
        merger_.Lower(envelope, cone);
    }

    void FindEnvelope(const Place& place, Envelope& envelope) {
      envelope.clear();
      if (place.node != kNoId) {
        const auto own = owner_.envelopes_[place.node];
        return envelope.assign(own.begin(), own.end());
      }
      for (const Place& exit : core_.ExitsOf(place)) {
        if (owner_.envelopes_[exit.node].empty()) continue;
        const Tube tube = core_.TubeAlong(core_.Between(exit, place));
        for (const Cone<Cost>& cone :
             ConesOver(owner_.envelopes_[exit.node], tube.in.x1, tube.in.x2)) {
          Lower(envelope, tube.Carry(cone, metric_));
        }
      }
      owner_.ForEachSourceIn(core_.BranchOf(place), [&](const End<Cost>& source) {
        Lower(envelope, core_.Carry(Cone<Cost>::Of(source.place.point.x, source.cost),
                                    core_.Between(source.place, place), metric_));
      });
    }

    void Write(const Envelope& envelope, const Rect& part, int32_t y) const {
      WriteLengths<Cost>(envelope, metric_, {part.x1, part.x2}, owner_.cutoff_,
                         &lengths_[CellNumber(window_, {part.x1, y})]);
    }

    const CoreDistances& owner_;
    const Core& core_;
    const Metric<Cost>& metric_;
    const Rect window_;
    const std::span<double> lengths_;
    EnvelopeMerger<Cost> merger_;
    Envelope top_;
    Envelope middle_;
    Envelope bottom_;
  };

  template <typename Visit>
  void ForEachSourceIn(ChainId branch, const Visit& visit) const {
    auto entry = std::ranges::lower_bound(by_branch_, std::pair(branch, uint32_t{0}));
    for (; entry != by_branch_.end() && entry->first == branch; ++entry)
      visit(sources_[entry->second]);
  }

  Cost CostAt(const End<Cost>& end) const {
    Cost least = metric_.infinity;
    for (const auto& [node, cone] : end.exits) {
      least = std::min(least, Meet(envelopes_[node], cone, metric_));
    }
    ForEachSourceIn(end.branch, [&](const End<Cost>& source) {
      least = std::min(least, WithinBranch(core_, metric_, source, end.place));
    });
    return least;
  }

  // The same for a place that is not on a node.
  Cost CostAt(const Place& place, const ExitTable& table) const {
    const auto by = [&](NodeId node, const ExitTable::Exit& exit) {
      const Passage onto = core_.PassageOf(core_.RowThrough(place), core_.rows[exit.rows.from].row);
      const Cone<Cost> cone =
          core_.Carry(Cone<Cost>::Of(place.point.x).Cross(onto, metric_), exit.rows, metric_);
      return Meet(envelopes_[node], exit.tube->Carry(cone, metric_), metric_);
    };
    const ChainId branch = table.BranchOf(core_.rows[place.first].chain);
    Cost least = by(core_.chains[branch].node, table.ToHead(place.first));
    if (branch < core_.edges.size())
      least = std::min(least, by(core_.edges[branch].lower, table.ToTail(place.first, place.last)));
    ForEachSourceIn(branch, [&](const End<Cost>& source) {
      least = std::min(least, WithinBranch(core_, metric_, source, place));
    });
    return least;
  }

  const Core core_;
  const Metric<Cost> metric_;
  const std::shared_ptr<FloodAids> aids_;
  Cost cutoff_ = 0;
  std::vector<End<Cost>> sources_;
  std::vector<std::pair<ChainId, uint32_t>> by_branch_;  // Those that are not on a node.
  Envelopes<Cost> envelopes_;
};

absl::StatusOr<std::vector<Place>> PlacesOf(const Core& core, std::span<const Point> points) {
  std::vector<Place> places;
  places.reserve(points.size());
  for (const Point point : points) {
    const std::optional<Place> place = core.PlaceOf(point);
    if (!place) return InconsistentIndexError();
    places.push_back(*place);
  }
  return places;
}

// Each lookup tries every source in its branch, so there must be few.
constexpr size_t kMostSourcesPerBranch = 8;

bool IsAnyBranchCrowded(const Core& core, std::span<const Place> sources) {
  if (sources.size() <= kMostSourcesPerBranch) return false;
  std::vector<ChainId> branches;
  for (const Place& place : sources) branches.push_back(core.BranchOf(place));
  std::ranges::sort(branches);
  for (size_t i = kMostSourcesPerBranch; i < branches.size() && branches[i] != kNoId; ++i) {
    if (branches[i] == branches[i - kMostSourcesPerBranch]) return true;
  }
  return false;
}

// A core of the same map, with each source on a node.
absl::StatusOr<Core> PinnedAt(std::span<const Point> sources, const Core& core,
                              const IndexData& index) {
  GR_ASSIGN(const MapRooms* rooms, index.Derived<MapRooms>());
  std::vector<uint32_t> holders(sources.size());
  core.FindRooms(sources, holders);
  std::vector<Pin> pins;
  for (size_t i = 0; i < sources.size(); ++i) {
    const std::vector<Rect>& all = rooms->graph.rooms;
    if (holders[i] >= all.size() || !all[holders[i]].Contains(sources[i])) {
      return InconsistentIndexError();
    }
    pins.push_back({holders[i], sources[i].y});
  }
  RoomGraph graph = rooms->graph;
  const std::vector<uint32_t> pinned = SplitRoomsAt(std::move(pins), graph);
  return Core::Build(core.bounds, graph, core.rule, pinned);
}

absl::StatusOr<std::unique_ptr<const Distances>> FloodCore(const IndexData& index, const Core& core,
                                                           std::span<const Point> sources,
                                                           double limit, int64_t max_bytes) {
  Core used = core;
  std::shared_ptr<FloodAids> aids = **index.cache.Get<std::shared_ptr<FloodAids>>(
      [&] { return std::make_shared<FloodAids>(core); });
  GR_ASSIGN(std::vector<Place> places, PlacesOf(used, sources));
  if (IsAnyBranchCrowded(used, places)) {
    GR_ASSIGN(used, PinnedAt(sources, core, index));
    aids = std::make_shared<FloodAids>(used);
    GR_ASSIGN(places, PlacesOf(used, sources));
  }
  auto narrow = std::make_unique<CoreDistances<Narrow>>(
      used, aids, Metric<Narrow>(index.model, sources.size()));
  GR_ASSIGN(bool fits, narrow->Flood(places, limit, max_bytes));
  if (fits) return narrow;
  narrow.reset();
  auto wide =
      std::make_unique<CoreDistances<Wide>>(used, aids, Metric<Wide>(index.model, sources.size()));
  GR_ASSIGN(fits, wide->Flood(places, limit, max_bytes));
  if (fits) return wide;
  return OverLimit("the lengths are too long to be exact with so many sources");
}

}  // namespace

// The core is several times smaller than the patches, but it takes only single cells, at 0. And its
// rows are wide, so each carries a cone for every source near it, which can take the square of
// their number to merge. So it gets a crowd only if the map's size outweighs that square, and then
// only about the memory that the patches would take.
absl::StatusOr<std::unique_ptr<const Distances>> FloodPlainMap(const IndexData& index,
                                                               const Sources& sources, double limit,
                                                               int64_t max_bytes) {
  constexpr int64_t kMergesPerRoom = 4096;
  constexpr int64_t kBytesPerRoom = 400;
  const auto suits = [count = static_cast<int64_t>(sources.size())](int64_t rooms) {
    return std::cmp_less_equal(count, kMostSourcesPerBranch) ||
           count <= kMergesPerRoom * rooms / count;
  };
  // The estimate comes first, so that a crowd that is too large does not build the core.
  if (sources.starts.empty() && AreAllCells(sources.rects) &&
      suits(UsualRooms(index.solid.size()))) {
    GR_ASSIGN(const MapCore* map, index.Derived<MapCore>());
    const int64_t rooms = std::ssize(map->core.room_rows);
    const auto flood_core = [&](int64_t bytes) {
      return FloodCore(index, map->core, FirstCellsOf(sources.rects), limit, bytes);
    };
    if (sources.size() <= kMostSourcesPerBranch) return flood_core(max_bytes);
    if (suits(rooms)) {
      auto distances = flood_core(std::min(max_bytes, kBytesPerRoom * rooms));
      if (!absl::IsResourceExhausted(distances.status())) return distances;
    }
  }
  return FloodPatches(index, sources, Direction::kOutward, limit, max_bytes);
}

}  // namespace gridreach
