#include "gridreach/field.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.h"
#include "base/progress.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "paths/planner.h"
#include "reach/index_data.h"

namespace gridreach {

struct FieldData {
  Index index;
  FieldOptions options;
  std::vector<Point> sources;
  // The flood gets each usable source once. These are their places in `sources`.
  std::vector<int32_t> flooded;
  std::vector<Label> regions;  // Those that have a source, in order.
  // The label that stands for the sources where none is in a point's region.
  Label otherwise = kOutside;
  std::unique_ptr<Searcher> searcher;
  std::unique_ptr<const Distances> distances;  // Null if no source is usable.

  static Field Share(std::shared_ptr<const FieldData> data) { return Field(std::move(data)); }

  // Sets `flooded`, `regions` and `otherwise`, and returns the points to flood from.
  std::vector<Point> SortOutSources();
  // Lengths that are within rounding of the limit count as within it.
  double most() const { return options.limit * (1 + 1e-12); }
  template <size_t kCapacity>
  void Read(std::span<const Point> points, std::span<Reading> readings) const;
};

std::vector<Point> FieldData::SortOutSources() {
  constexpr Label kNoRegion = kOutside - 1;
  std::vector<Label> labels(sources.size());
  IndexData::Of(index).Locate(sources, labels);
  for (int32_t i = 0; i < std::ssize(sources); ++i) {
    if (labels[i] == kBlocked) otherwise = kBlocked;
    if (labels[i] == kBlocked || labels[i] == kOutside) continue;
    flooded.push_back(i);
    regions.push_back(labels[i]);
  }
  if (!flooded.empty() || sources.empty()) otherwise = kNoRegion;
  std::ranges::sort(regions);
  regions.erase(std::unique(regions.begin(), regions.end()), regions.end());
  std::ranges::sort(flooded, {}, [&](int32_t i) { return std::pair(KeyOf(sources[i]), i); });
  const auto same = [&](int32_t a, int32_t b) { return sources[a] == sources[b]; };
  flooded.erase(std::unique(flooded.begin(), flooded.end(), same), flooded.end());
  std::ranges::sort(flooded);
  std::vector<Point> points(flooded.size());
  std::ranges::transform(flooded, points.begin(), [&](int32_t i) { return sources[i]; });
  return points;
}

template <size_t kCapacity>
void FieldData::Read(std::span<const Point> points, std::span<Reading> readings) const {
  std::array<Label, kCapacity> labels;
  IndexData::Of(index).Locate(points, labels);
  std::array<Point, kCapacity> reachable;
  size_t count = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const Label source = std::ranges::binary_search(regions, labels[i]) ? labels[i] : otherwise;
    readings[i] = {options.direction == Direction::kOutward ? OutcomeOf(source, labels[i])
                                                            : OutcomeOf(labels[i], source)};
    if (readings[i].outcome == Outcome::kReachable) reachable[count++] = points[i];
  }
  if (count == 0) return;
  std::array<Distances::Nearest, kCapacity> found;
  distances->Find({reachable.data(), count}, {found.data(), count});
  const Distances::Nearest* next = found.data();
  for (Reading& reading : readings.first(points.size())) {
    if (reading.outcome != Outcome::kReachable) continue;
    const auto [length, source] = *next++;
    reading = source == Distances::Nearest::kNone || length.value() > most()
                  ? Reading{Outcome::kTooFar}
                  : Reading{Outcome::kReachable, flooded[source], length.value()};
  }
}

absl::StatusOr<Field> Field::Build(const Index& index, std::span<const Point> sources,
                                   const FieldOptions& options) {
  if (!(options.limit >= 0)) return Invalid("the `limit` must be 0 or more");
  if (std::ssize(sources) > kMaxObstacles) {
    return OverLimit("a field is limited to ", kMaxObstacles, " sources");
  }
  const Stage stage("field");
  const auto data = std::make_shared<FieldData>(
      FieldData{.index = index, .options = options, .sources = {sources.begin(), sources.end()}});
  GR_ASSIGN(data->searcher, MakeSearcher(index, options.method, options.max_search_memory));
  if (const std::vector<Point> usable = data->SortOutSources(); !usable.empty()) {
    GR_ASSIGN(data->distances, data->searcher->Flood(usable, options.direction, data->most()));
  }
  stage.End(sources.size(), "sources");
  return FieldData::Share(data);
}

Reading Field::Read(Point point) const {
  Reading reading;
  data_->Read<1>({&point, 1}, {&reading, 1});
  return reading;
}

absl::Status Field::Read(std::span<const Point> points, std::span<Reading> readings,
                         int threads) const {
  if (points.size() != readings.size()) return Invalid("each point needs a place for its reading");
  constexpr size_t kBlock = 256;
  return ParallelFor("field", points.size(), 16 * kBlock, threads, [&](Slice slice) {
    for (size_t first = slice.begin; first < slice.end; first += kBlock) {
      data_->Read<kBlock>(points.subspan(first, std::min(kBlock, slice.end - first)),
                          readings.subspan(first));
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<Path> Field::PathAt(Point point) const {
  const Reading reading = Read(point);
  if (reading.outcome != Outcome::kReachable) return Planner::NotFound(reading.outcome);
  Distances::Nearest nearest;
  data_->distances->Find({&point, 1}, {&nearest, 1});
  GR_ASSIGN(Waypoints waypoints, data_->distances->Trace(point));
  if (options().direction == Direction::kOutward) std::ranges::reverse(waypoints);
  return Planner::PathOf({nearest.length, std::move(waypoints)}, data_->index.model(),
                         /*with_waypoints=*/true, reading.source);
}

absl::Status Field::Fill(const Rect& window, std::span<double> lengths) const {
  if (window.empty() || !bounds().Contains(window)) {
    return Invalid("the window must be inside the map, whose cells are ", ToString(bounds()));
  }
  if (std::ssize(lengths) != window.area())
    return Invalid("each cell needs a place for its length");
  if (data_->distances == nullptr) {
    std::ranges::fill(lengths, INFINITY);
    return absl::OkStatus();
  }
  GR_TRY(data_->distances->Fill(window, lengths));
  if (const double most = data_->most(); std::isfinite(most)) {
    for (double& length : lengths) length = length > most ? INFINITY : length;
  }
  return absl::OkStatus();
}

const Rect& Field::bounds() const { return data_->index.bounds(); }
const Legend& Field::legend() const { return data_->index.legend(); }
std::span<const Point> Field::sources() const { return data_->sources; }
const FieldOptions& Field::options() const { return data_->options; }

}  // namespace gridreach
