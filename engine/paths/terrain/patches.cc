#include "paths/terrain/patches.h"

#include <optional>
#include <utility>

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

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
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
    const size_t bytes_per_landmark =
        DoorPotentials::kBytesPerDoorPerLandmark * (graph->doors().size() + 1);
    const size_t count = CountLandmarks(work / FloodWork(), max_bytes_ / bytes_per_landmark);
    if (count <= (potentials_ ? potentials_->landmark_count() : 0)) return absl::OkStatus();
    const absl::Status status = MakePotentials(*graph, hard, count, threads);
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
                search_->Find(from, to, owner_.potentials_ ? &*owner_.potentials_ : nullptr));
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

  absl::Status MakePotentials(const PatchGraph& graph, Point hard, size_t count, int threads) {
    constexpr size_t kCandidates = 4096;
    const std::vector<Patch>& patches = graph.patches();
    std::vector<Point> candidates;
    for (size_t i = 0; i < patches.size(); i += patches.size() / kCandidates + 1) {
      candidates.insert(candidates.end(), {patches[i].rect.low(), patches[i].rect.high()});
    }
    DoorPotentials potentials(graph, outward(), count);
    const auto record = [&](const Landmark& landmark) {
      return Record(graph, landmark, potentials);
    };
    GR_TRY(FloodFromLandmarks(index_, hard, std::move(candidates), count, threads, record));
    potentials_ = std::move(potentials);
    return absl::OkStatus();
  }

  absl::Status Record(const PatchGraph& graph, const Landmark& landmark,
                      DoorPotentials& potentials) const {
    constexpr PatchId kCheckpointPatches = 1 << 16;
    PatchSearch flood(graph, StepCosts(index_.model, landmark.direction), max_bytes_);
    GR_TRY(flood.Flood(landmark.cell));
    for (PatchId id = 0; id < graph.patches().size(); ++id) {
      if (id % kCheckpointPatches == 0) GR_TRY(Checkpoint("landmarks", id));
      const auto& starts = graph.patches()[id].door_starts;
      for (const Side side : kSides) {
        const Profile lengths = flood.ProfileOf(id, side);
        if (lengths.empty()) continue;
        for (uint32_t door = starts[side.number()]; door < starts[side.number() + 1]; ++door) {
          potentials.Set(door, landmark, lengths);
        }
      }
    }
    return absl::OkStatus();
  }

  const IndexData& index_;
  const int64_t max_bytes_;
  std::optional<DoorPotentials> potentials_;
};

}  // namespace

std::unique_ptr<Searcher> MakePatchSearcher(const IndexData& index, int64_t max_bytes) {
  return std::make_unique<PatchSearcher>(index, max_bytes);
}

}  // namespace gridreach
