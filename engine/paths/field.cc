#include "gridreach/field.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/buffer.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "map/rects.h"
#include "paths/nearby.h"
#include "paths/planner.h"
#include "reach/index_data.h"

namespace gridreach {

// Which regions have a source.
class SourceRegions {
 public:
  SourceRegions() = default;
  explicit SourceRegions(std::vector<Label> labels) : regions_(std::move(labels)) {
    constexpr Label kNoRegion = kOutside - 1;
    const bool any_blocked = std::erase(regions_, kBlocked) > 0;
    const bool any_outside = std::erase(regions_, kOutside) > 0;
    otherwise_ = !regions_.empty() ? kNoRegion
                 : any_blocked     ? kBlocked
                 : any_outside     ? kOutside
                                   : kNoRegion;
    std::ranges::sort(regions_);
    regions_.erase(std::unique(regions_.begin(), regions_.end()), regions_.end());
  }

  // The label of the source that gets furthest with a point that has this one.
  Label BestFor(Label label) const {
    return std::ranges::binary_search(regions_, label) ? label : otherwise_;
  }

 private:
  std::vector<Label> regions_;
  Label otherwise_ = kOutside;
};

struct FieldData {
  // Unless it has `locate`, the index is of the whole map.
  FieldGround ground;
  Index index;
  FieldOptions options;
  std::vector<Point> sources;
  // The flood gets each usable source once. These are their places in `sources`.
  std::vector<int32_t> flooded;
  SourceRegions regions;  // In the index.
  SourceRegions ground_regions;
  std::unique_ptr<Searcher> searcher;
  std::unique_ptr<const Distances> distances;  // Null if no source is usable.

  static absl::StatusOr<Field> Build(FieldGround ground, const Index& index,
                                     std::span<const Point> sources, const FieldOptions& options);

  // Sets `flooded` and the regions, and returns the points to flood from.
  std::vector<Point> SortOutSources();
  // Lengths that are within rounding of the limit count as within it.
  double most() const { return options.limit * (1 + 1e-12); }
  Outcome OutcomeFor(Label source, Label point) const {
    return options.direction == Direction::kOutward ? OutcomeOf(source, point)
                                                    : OutcomeOf(point, source);
  }
  template <size_t kCapacity>
  void Read(std::span<const Point> points, std::span<Reading> readings) const;
};

std::vector<Point> FieldData::SortOutSources() {
  std::vector<Label> labels(sources.size());
  if (ground.locate) {
    ground.locate(sources, labels);
    ground_regions = SourceRegions(labels);
  }
  IndexData::Of(index).Locate(sources, labels);
  for (int32_t i = 0; i < std::ssize(sources); ++i) {
    if (labels[i] != kBlocked && labels[i] != kOutside) flooded.push_back(i);
  }
  regions = SourceRegions(std::move(labels));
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
    readings[i] = {OutcomeFor(regions.BestFor(labels[i]), labels[i])};
    if (readings[i].outcome == Outcome::kReachable) reachable[count++] = points[i];
  }
  std::array<Distances::Nearest, kCapacity> found;
  if (count > 0) distances->Find({reachable.data(), count}, {found.data(), count});
  const Distances::Nearest* next = found.data();
  for (size_t i = 0; i < points.size(); ++i) {
    Reading& reading = readings[i];
    if (reading.outcome == Outcome::kReachable) {
      const auto [length, source] = *next++;
      reading = source == Distances::Nearest::kNone || length.value() > most()
                    ? Reading{Outcome::kTooFar}
                    : Reading{Outcome::kReachable, flooded[source], length.value()};
    }
    if (reading.outcome == Outcome::kReachable || !ground.locate) continue;
    ground.locate(points.subspan(i, 1), labels);
    const Outcome outcome = OutcomeFor(ground_regions.BestFor(labels[0]), labels[0]);
    reading = {outcome == Outcome::kReachable ? Outcome::kTooFar : outcome};
  }
}

absl::StatusOr<Field> FieldData::Build(FieldGround ground, const Index& index,
                                       std::span<const Point> sources,
                                       const FieldOptions& options) {
  if (!(options.limit >= 0)) return Invalid("the `limit` must be 0 or more");
  if (std::ssize(sources) > kMaxObstacles)
    return OverLimit("a field is limited to ", kMaxObstacles, " sources");
  const Stage stage("field");
  const auto data = std::make_shared<FieldData>(
      FieldData{std::move(ground), index, options, {sources.begin(), sources.end()}});
  GR_ASSIGN(data->searcher, MakeSearcher(index, options.method, options.max_search_memory));
  if (const std::vector<Point> usable = data->SortOutSources(); !usable.empty()) {
    GR_ASSIGN(data->distances, data->searcher->Flood(usable, options.direction, data->most()));
  }
  stage.End(sources.size(), "sources");
  return Field(data);
}

absl::StatusOr<Field> BuildFieldOnPart(FieldGround ground, const Index& part,
                                       std::span<const Point> sources,
                                       const FieldOptions& options) {
  return FieldData::Build(std::move(ground), part, sources, options);
}

absl::StatusOr<Field> Field::Build(const Index& index, std::span<const Point> sources,
                                   const FieldOptions& options) {
  FieldGround ground = {index.bounds(), index.legend()};
  GR_ASSIGN(const Method method, ChooseMethod(index, options.method));
  // The other methods keep their own work to what is within the limit.
  if (method == Method::kSparse && !index.legend().has_terrain()) {
    const IndexData& data = IndexData::Of(index);
    const MapView map = {data.bounds, data.model, data.legend, 1,
                         std::bind_front(&IndexData::SolidIn, &data)};
    auto budget = static_cast<int64_t>(data.solid.size() / 4);
    GR_ASSIGN(const std::optional<Index> part, IndexWithin(map, sources, options.limit, budget));
    if (part) {
      ground.locate = [index](auto points, auto labels) {
        IndexData::Of(index).Locate(points, labels);
      };
      return BuildFieldOnPart(std::move(ground), *part, sources, options);
    }
  }
  return FieldData::Build(std::move(ground), index, sources, options);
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
  AdviseHugePages(lengths.data(), lengths.size_bytes());
  const Rect part = window.Intersection(data_->index.bounds());
  if (data_->distances != nullptr && part == window) {
    GR_TRY(data_->distances->Fill(window, lengths));
  } else {
    std::ranges::fill(lengths, INFINITY);
    if (data_->distances == nullptr || part.empty()) return absl::OkStatus();
    std::vector<double> own(part.area());
    GR_TRY(data_->distances->Fill(part, own));
    for (int32_t y = part.y1; y <= part.y2; ++y) {
      std::copy_n(&own[CellNumber(part, {part.x1, y})], part.width(),
                  &lengths[CellNumber(window, {part.x1, y})]);
    }
  }
  if (const double most = data_->most(); std::isfinite(most)) {
    for (double& length : lengths) length = length > most ? INFINITY : length;
  }
  return absl::OkStatus();
}

const Rect& Field::bounds() const { return data_->ground.bounds; }
const Legend& Field::legend() const { return data_->ground.legend; }
std::span<const Point> Field::sources() const { return data_->sources; }
const FieldOptions& Field::options() const { return data_->options; }

}  // namespace gridreach
