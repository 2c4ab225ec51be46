#include "paths/terrain/patches.h"

#include <optional>
#include <utility>

#include "base/parallel.h"
#include "base/progress.h"
#include "paths/flood/patch_distances.h"
#include "paths/terrain/patch_search.h"
#include "paths/work.h"

namespace gridreach {
namespace {

class PatchSearcher : public Searcher {
 public:
  PatchSearcher(const IndexData& index, int64_t max_bytes) : index_(index), max_bytes_(max_bytes) {}

  std::unique_ptr<Search> NewSearch() const override { return std::make_unique<OneSearch>(*this); }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(std::span<const Rect> sources,
                                                         Direction direction,
                                                         double limit) const override {
    return FloodPatches(index_, sources, direction, limit, max_bytes_);
  }

  double FloodWork() const override {
    const absl::StatusOr<const PatchGraph*> graph = index_.Derived<PatchGraph>();
    return graph.ok() ? static_cast<double>((*graph)->doors().size() + 1) * kWorkPerDoor : INFINITY;
  }

  absl::Status Expect(double work, Point hard, int threads) override {
    GR_ASSIGN(const PatchGraph* const graph, index_.Derived<PatchGraph>());
    const size_t bytes_a_site = DoorHeights::kBytesADoorASite * (graph->doors().size() + 1);
    const size_t count = CountLandmarks(work / FloodWork(), max_bytes_ / bytes_a_site);
    if (count <= (heights_ ? heights_->site_count() : 0)) return absl::OkStatus();
    const absl::Status status = MakeHeights(*graph, hard, count, threads);
    // Single searches may fit where a flood does not.
    return absl::IsResourceExhausted(status) ? absl::OkStatus() : status;
  }

 private:
  class OneSearch : public Search {
   public:
    explicit OneSearch(const PatchSearcher& owner) : owner_(owner) {}

    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      if (!search_) {
        GR_ASSIGN(const PatchGraph* const graph, owner_.index_.Derived<PatchGraph>());
        search_.emplace(*graph, owner_.outward(), owner_.max_bytes_);
      }
      Way way;
      GR_ASSIGN(way.length.weighted,
                search_->Find(from, to, owner_.heights_ ? &*owner_.heights_ : nullptr));
      if (with_waypoints) {
        GR_ASSIGN(way.waypoints, search_->arrivals().WayTo(to));
      }
      return way;
    }

    int64_t work() const override { return search_ ? search_->work() * kWorkPerDoor : 0; }

   private:
    const PatchSearcher& owner_;
    std::optional<PatchSearch> search_;
  };

  StepCosts outward() const { return {index_.model, Direction::kOutward}; }

  absl::Status MakeHeights(const PatchGraph& graph, Point hard, size_t count, int threads) {
    constexpr size_t kCandidates = 4096;
    const Stage stage("landmarks");
    const std::vector<Patch>& patches = graph.patches();
    std::vector<Point> candidates;
    for (size_t i = 0; i < patches.size(); i += patches.size() / kCandidates + 1) {
      candidates.insert(candidates.end(), {patches[i].rect.low(), patches[i].rect.high()});
    }
    const std::vector<Site> sites = ChooseSites(index_, hard, std::move(candidates), count);
    DoorHeights heights(graph, outward(), count);
    // A thread keeps to one direction, so it can reuse its memory.
    const size_t shares = std::min<size_t>(count, (ThreadCount(threads) + 1) / 2 * 2);
    GR_TRY(ParallelFor("landmarks", shares, 1, threads, [&](Slice slice) -> absl::Status {
      PatchSearch search(graph, StepCosts(index_.model, sites[slice.begin].direction), max_bytes_);
      for (size_t i = slice.begin; i < count; i += shares) {
        assert(sites[i].direction == sites[slice.begin].direction);
        GR_TRY(search.Flood(sites[i].cell));
        GR_TRY(Record(graph, search, i, sites[i], heights));
      }
      return absl::OkStatus();
    }));
    heights_ = std::move(heights);
    stage.End(count, "landmarks");
    return absl::OkStatus();
  }

  static absl::Status Record(const PatchGraph& graph, const PatchSearch& flood, size_t number,
                             const Site& site, DoorHeights& heights) {
    constexpr PatchId kCheckpointPatches = 1 << 16;
    for (PatchId id = 0; id < graph.patches().size(); ++id) {
      if (id % kCheckpointPatches == 0) GR_TRY(Checkpoint("landmarks", id));
      const auto& starts = graph.patches()[id].door_starts;
      for (const Side side : kSides) {
        const Profile lengths = flood.ProfileOf(id, side);
        if (lengths.empty()) continue;
        for (uint32_t door = starts[side.number()]; door < starts[side.number() + 1]; ++door) {
          heights.Set(door, number, site, lengths);
        }
      }
    }
    return absl::OkStatus();
  }

  const IndexData& index_;
  const int64_t max_bytes_;
  std::optional<DoorHeights> heights_;
};

}  // namespace

std::unique_ptr<Searcher> MakePatchSearcher(const IndexData& index, int64_t max_bytes) {
  return std::make_unique<PatchSearcher>(index, max_bytes);
}

}  // namespace gridreach
