#include "paths/angles/angle_flood.h"

#include <algorithm>
#include <numeric>

#include "network/search.h"
#include "paths/angles/angle_distances.h"
#include "paths/angles/looker.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// It is the graph that network::Search explores, and the seer of each look.
class CornerFlooder {
 public:
  CornerFlooder(const Corners& map, double limit, int64_t max_bytes)
      : flood_{map, limit}, map_(map), max_bytes_(max_bytes) {}

  absl::StatusOr<CornerFlood> Run(const Sources& sources) && {
    for (CornerId corner = 0; corner < map_.size(); ++corner)
      flood_.bends.push_back({map_.At(corner), INFINITY});
    flood_.source_of_bend.resize(map_.size());
    GR_TRY(LookFromSources(sources));
    GR_TRY(LookFromCorners());
    GroupSightings();
    GroupSources();
    return std::move(flood_);
  }

  size_t node_count() const { return map_.size(); }

  template <typename Visit>
  void ForEachArc(CornerId corner, const Visit& visit) {
    eye_ = corner;
    improved_.clear();
    looker_.LookRound(map_, corner, flood_.bends[eye().before].at, *this);
    for (const CornerId other : improved_)
      visit(other, map_.geometry().Length(eye().at, map_.At(other)));
  }

  void Tangent(CornerId corner) {
    const double length = eye().length + map_.geometry().Length(eye().at, map_.At(corner));
    if (length >= flood_.bends[corner].length) return;
    flood_.bends[corner] = {map_.At(corner), length, eye_};
    flood_.source_of_bend[corner] = flood_.source_of_bend[eye_];
    improved_.push_back(corner);
  }

  bool Reaches(const Beam& beam, bool down) {
    const int32_t y = map_.RowOf(beam.node);
    if (eye().length + map_.geometry().LeastLength(eye().at, {eye().at.x, y, eye().at.x, y}) >
            flood_.limit ||
        IsOutflanked(beam, beam.left, y) || IsOutflanked(beam, beam.right, y)) {
      return false;
    }
    flood_.sightings.push_back({beam.wedge, eye_, beam.node, down});
    return true;
  }

 private:
  const Bend& eye() const { return flood_.bends[eye_]; }

  // Whether the way by one of the beam's own tangents is shorter to all of it, from row `y` on.
  // The places where that is so make a convex shape, so its two edges settle it.
  bool IsOutflanked(const Beam& beam, CornerId tangent, int32_t y) const {
    if (tangent == kNoCorner) return false;
    const Bend& other = flood_.bends[tangent];
    const double lead = std::max(other.length - eye().length, 0.0);
    return std::ranges::all_of(std::array{beam.wedge.left, beam.wedge.right}, [&](Slope slope) {
      const auto length_from = [&](Point from) {
        return map_.geometry().LengthToCrossing(from, eye().at, slope, y);
      };
      const double own = length_from(eye().at);
      return lead + length_from(other.at) + 1e-7 * (own + other.length) < own;
    });
  }

  absl::Status CheckMemory() const {
    // Doubled, for the copy that sorts them.
    const size_t bytes = 2 * flood_.sightings.size() * sizeof(Sighting);
    return std::cmp_greater(bytes, max_bytes_) ? SearchMemoryError(max_bytes_) : absl::OkStatus();
  }

  absl::Status LookFromSources(const Sources& sources) {
    Lookouts lookouts;
    Pacer pacer("search", 256);
    for (int32_t number = 0; number < std::ssize(sources.rects); ++number) {
      const double start = sources.StartOf(number);
      const std::optional<Place> place =
          map_.core().PlaceOf(map_.geometry().Turned(sources.rects[number].low()));
      if (!place) return InconsistentIndexError();
      if (place->node == kNoId)
        flood_.sources.push_back({*place, map_.core().BranchOf(*place), number, start});
      lookouts.SetFor(map_, *place);
      const auto first = static_cast<uint32_t>(flood_.bends.size());
      for (Bend bend : lookouts.bends()) {
        if (bend.before != Bend::kFirst) bend.before += first;
        bend.length += start;
        flood_.bends.push_back(bend);
        flood_.source_of_bend.push_back(number);
      }
      for (const Lookout& lookout : lookouts.all()) {
        eye_ = first + lookout.bend;
        looker_.Look(map_, lookout.at, {lookout.wedge, lookout.node}, lookout.down, *this);
        if (lookout.at.y != map_.RowOf(lookout.node)) continue;
        map_.ForEachBeside(lookout.node, lookout.at.x, [&](CornerId corner) { Tangent(corner); });
      }
      improved_.clear();
      GR_TRY(CheckMemory());
      GR_TRY(pacer.Add(1));
    }
    return absl::OkStatus();
  }

  absl::Status LookFromCorners() {
    std::vector<network::Terminal> seeds;
    for (CornerId corner = 0; corner < map_.size(); ++corner) {
      if (const double length = flood_.bends[corner].length; std::isfinite(length))
        seeds.push_back({corner, length});
    }
    absl::Status status;
    Pacer pacer("search", 1 << 16);
    size_t counted = 0;
    GR_TRY(network::Search("search").Explore(*this, seeds, [&](CornerId /*corner*/, double length) {
      status = CheckMemory();
      const size_t count = flood_.sightings.size();
      status.Update(pacer.Add(static_cast<int64_t>(count - std::exchange(counted, count))));
      return status.ok() && length <= flood_.limit ? network::Turn::kExpand : network::Turn::kStop;
    }));
    return status;
  }

  void GroupSightings() {
    std::vector<uint32_t>& first = flood_.first_sighting;
    first.resize(map_.core().node_count() + 1);
    for (const Sighting& sighting : flood_.sightings) ++first[sighting.node];
    std::inclusive_scan(first.begin(), first.end(), first.begin());
    std::vector<Sighting> grouped(flood_.sightings.size());
    for (auto sighting = flood_.sightings.rbegin(); sighting != flood_.sightings.rend(); ++sighting)
      grouped[--first[sighting->node]] = *sighting;
    flood_.sightings = std::move(grouped);
  }

  void GroupSources() {
    const auto cells_of = [](const std::vector<CornerFlood::Source>& sources) {
      std::vector<Rect> cells(sources.size());
      for (size_t i = 0; i < cells.size(); ++i) cells[i] = Rect::OfCell(sources[i].place.point);
      return cells;
    };
    std::vector<CornerFlood::Source> ordered;
    ordered.reserve(flood_.sources.size());
    for (const uint32_t i : SpatialOrder(cells_of(flood_.sources)))
      ordered.push_back(flood_.sources[i]);
    std::ranges::stable_sort(ordered, {}, &CornerFlood::Source::branch);
    flood_.source_tree = BoxTree(cells_of(ordered));
    flood_.sources = std::move(ordered);
  }

  CornerFlood flood_;
  const Corners& map_;
  const int64_t max_bytes_;
  Looker looker_;
  uint32_t eye_ = 0;                // The bend that is looking.
  std::vector<CornerId> improved_;  // By that look.
};

}  // namespace

std::pair<size_t, size_t> CornerFlood::SourcesIn(ChainId branch) const {
  const auto own = std::ranges::equal_range(sources, branch, {}, &Source::branch);
  return {own.begin() - sources.begin(), own.end() - sources.begin()};
}

void CornerFlood::ForEachSourceNear(ChainId branch, Point point, const double& radius,
                                    absl::FunctionRef<void(const Source&)> visit) const {
  constexpr size_t kFew = 8;
  const auto is_near = [&](const Rect& box) {
    return map.geometry().LeastLength(point, box) < radius;
  };
  const auto [first, end] = SourcesIn(branch);
  if (end - first <= kFew) {
    for (size_t i = first; i < end; ++i) {
      if (is_near(source_tree.boxes()[i])) visit(sources[i]);
    }
    return;
  }
  // The closest comes first, as it shrinks the radius most.
  const Point closest = source_tree.Closest(point, first, end);
  for (const bool is_closest : {true, false}) {
    source_tree.Search(
        [&](const Rect& box) { return is_near(box) && (!is_closest || box.Contains(closest)); },
        [&](size_t i) {
          const Source& source = sources[i];
          if (source.branch == branch && (source.place.point == closest) == is_closest)
            visit(source);
          return true;
        });
  }
}

absl::StatusOr<std::unique_ptr<const Distances>> FloodCorners(const Corners& map,
                                                              const Sources& sources, double limit,
                                                              int64_t max_bytes) {
  GR_ASSIGN(CornerFlood flood, CornerFlooder(map, limit, max_bytes).Run(sources));
  return std::make_unique<AngleDistances>(std::move(flood));
}

}  // namespace gridreach
