#include "gridreach/field.h"

#include <algorithm>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "base/buffer.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/sort.h"
#include "map/checks.h"
#include "map/rects.h"
#include "paths/links/linked_view.h"
#include "paths/planner.h"
#include "paths/snap/closest_cell.h"
#include "paths/snap/surroundings.h"
#include "paths/together.h"
#include "paths/view/rooms_in.h"

namespace gridreach {

// Which regions a source reaches.
class SourceRegions {
 public:
  SourceRegions() = default;
  explicit SourceRegions(std::vector<RegionKey> keys) : regions_(std::move(keys)) {
    constexpr RegionKey kNoRegion = UINT64_MAX;
    const bool any_blocked = std::erase(regions_, kBlocked) > 0;
    const bool any_outside = std::erase(regions_, kOutside) > 0;
    otherwise_ = !regions_.empty() ? kNoRegion
                 : any_blocked     ? kBlocked
                 : any_outside     ? kOutside
                                   : kNoRegion;
    Sort(regions_);
    regions_.erase(std::unique(regions_.begin(), regions_.end()), regions_.end());
  }

  // Links lead on from those regions. They are followed only once a point is in another.
  void FollowLinks(const MapView& map, Direction direction) {
    beyond_ = std::make_unique<Beyond>(map, direction);
  }

  // `key` if a source reaches that region, and otherwise that of the source that gets furthest.
  RegionKey BestFor(RegionKey key) const {
    if (std::ranges::binary_search(regions_, key)) return key;
    if (beyond_ == nullptr || !IsRegion(key)) return otherwise_;
    const auto spread = [&] {
      return LinkedRegionsOf(beyond_->map).Spread(regions_, beyond_->direction);
    };
    if (beyond_->regions == nullptr)
      beyond_->regions = *beyond_->cache.Get<std::vector<RegionKey>>(spread);
    return std::ranges::binary_search(*beyond_->regions, key) ? key : otherwise_;
  }

 private:
  struct Beyond {
    Beyond(const MapView& map, Direction direction) : map(map), direction(direction) {}

    const MapView& map;
    Direction direction;
    Cache cache;
    std::atomic<const std::vector<RegionKey>*> regions = nullptr;  // Those in the cache.
  };

  std::unique_ptr<Beyond> beyond_;
  std::vector<RegionKey> regions_;
  RegionKey otherwise_ = kOutside;
};

struct FieldData {
  std::unique_ptr<LinkedSearcher> searcher;
  FieldOptions options;
  std::vector<Rect> sources;
  std::vector<Point> first_cells;
  // The places in `sources` of those that have a usable cell, which the flood gets, and of the
  // rest.
  std::vector<int32_t> flooded;
  std::vector<int32_t> unusable;
  SourceRegions regions;
  std::unique_ptr<const Distances> distances;  // Null if no source is usable.
  double dearest_cell = 1;  // The most in a cost for each cell. Set only for snapping to a limit.

  static Field Share(std::shared_ptr<const FieldData> data) { return Field(std::move(data)); }

  const MapView& map() const { return searcher->map(); }
  // Sets the members from `first_cells` to `regions`, and returns what to flood from.
  absl::StatusOr<std::vector<Rect>> SortOutSources();
  // Where a source that has no usable cell moves to.
  absl::StatusOr<Point> SnapSource(int32_t place) const;
  // Lengths that are within rounding of the limit count as within it.
  double most() const { return options.limit * (1 + 1e-12); }
  // Lengths a little past the limit let snapping rule out whole blocks of cells.
  double flood_limit() const { return most() + 2 * options.snap; }
  Outcome OutcomeFor(RegionKey source, RegionKey point) const {
    return options.direction == Direction::kOutward ? OutcomeBetween(source, point)
                                                    : OutcomeBetween(point, source);
  }
  void Read(std::span<const Point> points, std::span<Reading> readings) const;
  // The most that a walk between two cells of a usable block can cost.
  double MostAcross(const Rect& block) const;
  Suits HasLength(const Rect& block, Point cell) const;
};

absl::StatusOr<std::vector<Rect>> FieldData::SortOutSources() {
  // A rectangle can lie in several regions. These are all but that of its first usable cell.
  std::vector<RegionKey> others;
  Pacer pacer("field", 1 << 16);
  first_cells.reserve(sources.size());
  for (const Rect& source : sources) {
    if (source.empty()) return Invalid("the source ", ToString(source), " has no cells");
    const Rect inside = source.Intersection(map().bounds());
    first_cells.push_back(inside.empty() ? source.low() : inside.low());
    if (inside.empty() || inside.area() == 1) continue;
    GR_ASSIGN(const std::vector<Rect> rooms, RoomsIn(map(), inside));
    const std::vector<Point> corners = FirstCellsOf(rooms);
    GR_TRY(pacer.Add(std::ssize(corners) + 1));
    if (!corners.empty()) first_cells.back() = corners.front();
    if (corners.size() <= 1) continue;
    std::vector<RegionKey> keys(corners.size());
    map().Locate(corners, keys);
    std::ranges::unique_copy(keys, std::back_inserter(others));
  }

  std::vector<RegionKey> keys(sources.size());
  map().Locate(first_cells, keys);
  std::vector<Rect> usable;
  usable.reserve(sources.size());
  for (int32_t i = 0; i < std::ssize(sources); ++i) {
    Rect cells = sources[i].Intersection(map().bounds());
    if (!IsRegion(keys[i]) && options.snap > 0) {
      GR_ASSIGN(first_cells[i], SnapSource(i));
      map().Locate({&first_cells[i], 1}, {&keys[i], 1});
      cells = Rect::OfCell(first_cells[i]);
    }
    (IsRegion(keys[i]) ? flooded : unusable).push_back(i);
    if (IsRegion(keys[i])) usable.push_back(cells);
  }
  keys.insert(keys.end(), others.begin(), others.end());
  regions = SourceRegions(std::move(keys));
  if (map().legend().links != nullptr) regions.FollowLinks(map(), options.direction);
  return usable;
}

absl::StatusOr<Point> FieldData::SnapSource(int32_t place) const {
  const Rect& source = sources[place];
  if (source.low() != source.high()) {
    return Invalid("`snap` moves only points, and source ", place,
                   " is a rectangle with no usable cell; give a point in its place");
  }
  return ClosestThatSuits(map(), source.low(), options.snap,
                          [](const Rect&, Point) { return Suits::kThisCell; });
}

double FieldData::MostAcross(const Rect& block) const {
  std::vector<Zone> zones;
  map().ZonesIn(block, SIZE_MAX, zones);
  double dearest = dearest_cell;
  for (const Zone& zone : zones) dearest = std::max(dearest, zone.cost);
  return dearest * static_cast<double>(block.width() + block.height() - 2);
}

Suits FieldData::HasLength(const Rect& block, Point cell) const {
  RegionKey key = kOutside;
  map().Locate({&cell, 1}, {&key, 1});
  if (OutcomeFor(regions.BestFor(key), key) != Outcome::kReachable) return Suits::kNoCell;
  if (std::isinf(most())) return Suits::kThisCell;
  Distances::Nearest nearest;
  distances->Find({&cell, 1}, {&nearest, 1});
  const bool is_known = nearest.source != Distances::Nearest::kNone;
  if (is_known && nearest.length.value() <= most()) return Suits::kThisCell;
  // No cell of the block is nearer to a source than this one is, less the walk between them.
  const double at_least = (is_known ? nearest.length.value() : flood_limit()) * (1 - 1e-12);
  return at_least - MostAcross(block) > most() ? Suits::kNoCell : Suits::kPerhapsAnother;
}

void FieldData::Read(std::span<const Point> points, std::span<Reading> readings) const {
  absl::InlinedVector<RegionKey, 1> keys(points.size());
  map().Locate(points, keys);
  absl::InlinedVector<Point, 1> reachable(points.size());
  size_t count = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    readings[i] = {OutcomeFor(regions.BestFor(keys[i]), keys[i])};
    if (readings[i].outcome == Outcome::kReachable) reachable[count++] = points[i];
  }
  absl::InlinedVector<Distances::Nearest, 1> found(count);
  if (count > 0) distances->Find({reachable.data(), count}, found);
  const Distances::Nearest* next = found.data();
  for (Reading& reading : readings) {
    if (reading.outcome != Outcome::kReachable) continue;
    const auto [length, source] = *next++;
    reading = source == Distances::Nearest::kNone || length.value() > most()
                  ? Reading{Outcome::kTooFar}
                  : Reading{Outcome::kReachable, flooded[source], length.value()};
  }
}

absl::StatusOr<Field> BuildField(SharedView map, std::vector<Rect> sources,
                                 const FieldOptions& options) {
  if (!(options.limit >= 0)) return Invalid("the `limit` must be 0 or more");
  GR_TRY(CheckSnapDistance(options.snap));
  if (std::ssize(sources) > kMaxObstacles)
    return OverLimit("a field is limited to ", kMaxObstacles, " sources");
  GR_TRY(CheckTogether(map->bounds(), map->model(), map->legend(), options.method, sources));
  const Stage stage("field");
  GR_ASSIGN(auto searcher,
            LinkedSearcher::For(std::move(map), {.method = options.method,
                                                 .max_search_memory = options.max_search_memory}));
  const auto data =
      std::make_shared<FieldData>(FieldData{std::move(searcher), options, std::move(sources)});
  GR_ASSIGN(const std::vector<Rect> usable, data->SortOutSources());
  if (!usable.empty()) {
    GR_ASSIGN(data->distances,
              data->searcher->Flood({usable}, options.direction, data->flood_limit()));
  }
  if (const auto& costs = data->map().legend().costs;
      costs != nullptr && options.snap > 0 && std::isfinite(options.limit)) {
    data->dearest_cell = costs->Visit([](auto all) -> double { return std::ranges::max(all); });
  }
  stage.End(data->sources.size(), "sources");
  return FieldData::Share(data);
}

absl::StatusOr<Field> Field::Build(const Index& index, std::span<const Point> sources,
                                   const FieldOptions& options) {
  return BuildField(ViewOf(index), RectsOfCells(sources), options);
}

absl::StatusOr<Field> Field::FromRects(const Index& index, std::span<const Rect> sources,
                                       const FieldOptions& options) {
  return BuildField(ViewOf(index), {sources.begin(), sources.end()}, options);
}

absl::Status Field::Snap(std::span<Point> points, int threads) const {
  if (options().snap == 0 || data_->distances == nullptr) return absl::OkStatus();
  const auto judge = [&](const Rect& block, Point cell) { return data_->HasLength(block, cell); };
  return ParallelFor("snap", points.size(), 256, threads, [&](Slice slice) -> absl::Status {
    for (Point& point : points.subspan(slice.begin, slice.size())) {
      if (judge(Rect::OfCell(point), point) == Suits::kThisCell) continue;
      GR_ASSIGN(point, ClosestThatSuits(data_->map(), point, options().snap, judge));
    }
    return absl::OkStatus();
  });
}

Reading Field::Read(Point point) const {
  Reading reading;
  data_->Read({&point, 1}, {&reading, 1});
  return reading;
}

absl::Status Field::Read(std::span<const Point> points, std::span<Reading> readings,
                         int threads) const {
  if (points.size() != readings.size()) return Invalid("each point needs a place for its reading");
  // Among many sources, the points of a big slice share more of the memory that they look at.
  const size_t share = std::min(points.size() / ThreadCount(threads) + 1, data_->sources.size());
  const size_t grain = std::clamp<size_t>(share, 1 << 10, 1 << 18);
  return ParallelFor("field", points.size(), grain, threads, [&](Slice slice) {
    data_->Read(points.subspan(slice.begin, slice.size()),
                readings.subspan(slice.begin, slice.size()));
    return absl::OkStatus();
  });
}

absl::StatusOr<Path> Field::PathAt(Point point) const {
  const Reading reading = Read(point);
  if (reading.outcome != Outcome::kReachable) return Planner::NotFound(reading.outcome);
  GR_ASSIGN(Way way, WayAt(*data_->distances, point, options().direction, true));
  return Planner::PathOf(std::move(way), data_->map(),
                         /*with_waypoints=*/true, reading.source);
}

absl::Status Field::Fill(const Rect& window, std::span<double> lengths) const {
  if (window.empty() || !bounds().Contains(window)) {
    return Invalid("the window must be inside the map, whose cells are ", ToString(bounds()));
  }
  if (std::ssize(lengths) != window.area())
    return Invalid("each cell needs a place for its length");
  AdviseHugePages(lengths.data(), lengths.size_bytes());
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

const Rect& Field::bounds() const { return data_->map().bounds(); }
const Legend& Field::legend() const { return data_->map().legend(); }
std::span<const Point> Field::sources() const { return data_->first_cells; }
std::span<const Rect> Field::source_rects() const { return data_->sources; }
std::span<const int32_t> Field::unusable_sources() const { return data_->unusable; }
const FieldOptions& Field::options() const { return data_->options; }

}  // namespace gridreach
