#include "paths/terrain/arrivals.h"

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "map/rects.h"
#include "paths/straighten.h"

namespace gridreach {
namespace {

// Lowers each inner cell of `row` by a step from the one before it, or from the row before. `way`
// is 1 to go right, and -1 to go left.
void RelaxRow(double* row, const double* before, int64_t width, int way, double straight,
              double diagonal) {
  for (int64_t x = 1; x + 1 < width; ++x) {
    const double slanted = std::min(before[x - 1], before[x + 1]) + diagonal;
    row[x] = std::min(row[x], std::min(before[x] + straight, slanted));
  }
  int64_t x = way > 0 ? 0 : width - 1;
  double last = row[x];
  for (int64_t left = width - 2; left > 0; --left) {
    x += way;
    row[x] = last = std::min(row[x], last + straight);
  }
}

}  // namespace

void Arrivals::Clear() {
  for (const Arrival& arrival : all_) latest_[arrival.patch] = 0;
  all_.clear();
  pieces_.clear();
}

void Arrivals::Add(Arrival arrival, Profile profile) {
  arrival.earlier = latest_[arrival.patch];
  arrival.first_piece = static_cast<uint32_t>(pieces_.size());
  arrival.piece_count = static_cast<uint32_t>(profile.size());
  for (const Piece& piece : profile) pieces_.push_back(piece);
  all_.push_back(arrival);
  latest_[arrival.patch] = static_cast<uint32_t>(all_.size());
}

void Arrivals::AddSource(PatchId patch, Point cell, int32_t source) {
  const Piece piece = {{cell.x, cell.x}, cell.x, source, 0, 0};
  Add({.patch = patch, .side = kSides[0], .line = cell.y, .door = kNoDoor}, {&piece, 1});
}

void Arrivals::Add(PatchId behind, uint32_t door, Side side, Profile profile) {
  const PatchId patch = graph_.doors()[door].beyond;
  const int32_t line = side.Line(graph_.patches()[patch].rect);
  Add({.patch = patch, .side = side, .line = line, .behind = behind, .door = door}, profile);
}

Arrivals::Best Arrivals::BestAt(PatchId patch, Point cell, int32_t source, uint32_t before) const {
  const double cost = graph_.patches()[patch].cost;
  Best best;
  for (uint32_t number = latest_[patch]; number != 0; number = all_[number - 1].earlier) {
    if (number >= before) continue;
    const Arrival& arrival = all_[number - 1];
    const int32_t target = arrival.side.Place(cell);
    const int32_t lines = std::abs(arrival.side.Line(cell) - arrival.line);
    for (const Piece& piece : Profile(pieces_).subspan(arrival.first_piece, arrival.piece_count)) {
      const int32_t place = BestCell(piece, target, lines, cost, steps_);
      const double length = piece.At(place) + cost * steps_.Length(target - place, lines);
      if (length <= best.length && (source == kAnySource || source == piece.source)) {
        best = {length, piece.source, number, arrival.side.Cell(place, arrival.line)};
      }
    }
  }
  return best;
}

std::pair<Point, Arrivals::Best> Arrivals::StepBack(const Best& best) const {
  const Arrival& arrival = all_[best.arrival - 1];
  const double cost =
      steps_.Between(graph_.patches()[arrival.behind].cost, graph_.patches()[arrival.patch].cost);
  std::pair<Point, Best> found;
  double least = INFINITY;
  for (const int shift : {0, -1, 1}) {
    const int32_t place = arrival.side.Place(best.entry) + shift;
    if (shift != 0 && !steps_.diagonals) break;
    if (!graph_.doors()[arrival.door].from.Contains(place)) continue;
    const Point cell = arrival.side.Cell(place, arrival.line - arrival.side.inward());
    const Best there = BestAt(arrival.behind, cell, best.source, best.arrival);
    if (const double length = there.length + cost * steps_.Length(shift, 1); length < least) {
      least = length;
      found = {cell, there};
    }
  }
  assert(least <= best.length * (1 + 1e-9));
  return found;
}

absl::StatusOr<Waypoints> Arrivals::WayTo(Point cell) const {
  constexpr int64_t kCheckpointPatches = 1 << 14;
  Waypoints way = {cell};
  GR_ASSIGN(const PatchId patch, graph_.PatchAt(cell));
  Best best = BestAt(patch, cell);
  for (int64_t crossed = 1; best.arrival != 0; ++crossed) {
    if (crossed % kCheckpointPatches == 0) GR_TRY(Checkpoint("trace", crossed));
    AddOpenWay(way, best.entry, steps_.diagonals);
    if (all_[best.arrival - 1].door == kNoDoor) {
      std::ranges::reverse(way);
      GR_TRY(Straighten(way, steps_.diagonals, Rounding(graph_.least_cost()),
                        [&](std::span<const Point> part) { return graph_.CostOf(part, steps_); }));
      return way;
    }
    std::tie(cell, best) = StepBack(best);
    AddLeg(way, cell);
  }
  return InconsistentIndexError();
}

// Every way to a cell inside starts at a source there or crosses the border. It is open from then
// on, so one pass down and one up find it.
absl::Status Arrivals::FillPart(PatchId patch, const Rect& part, double* lengths,
                                int64_t stride) const {
  constexpr int64_t kCheckpointRows = 256;
  const int64_t width = part.width();
  const int64_t height = part.height();
  for (int32_t y = 0; y < height; ++y) {
    if ((y + 1) % kCheckpointRows == 0) GR_TRY(Checkpoint("field", y, height));
    const int64_t step = y == 0 || y + 1 == height || width == 1 ? 1 : width - 1;
    for (int64_t x = 0; x < width; x += step) {
      const Point cell = {static_cast<int32_t>(part.x1 + x), part.y1 + y};
      lengths[y * stride + x] = BestAt(patch, cell).length;
    }
  }
  for (uint32_t number = latest_[patch]; number != 0; number = all_[number - 1].earlier) {
    const Arrival& arrival = all_[number - 1];
    const Point cell = {pieces_[arrival.first_piece].anchor, arrival.line};
    if (arrival.door != kNoDoor || !part.Contains(cell)) continue;
    lengths[(cell.y - part.y1) * stride + cell.x - part.x1] = 0;
  }
  const double cost = graph_.patches()[patch].cost;
  for (const int way : {1, -1}) {
    for (int64_t i = 1; i + 1 < height; ++i) {
      if (i % kCheckpointRows == 0) GR_TRY(Checkpoint("field", i, height));
      double* const row = lengths + (way > 0 ? i : height - 1 - i) * stride;
      RelaxRow(row, row - way * stride, width, way, cost, cost * steps_.diagonal);
    }
  }
  return absl::OkStatus();
}

absl::Status Arrivals::Fill(const Rect& window, std::span<double> lengths) const {
  constexpr int64_t kCheckpointCells = 1 << 18;
  std::ranges::fill(lengths, INFINITY);
  absl::Status status;
  int64_t cells = 0;
  graph_.ForEachPatch(window, [&](PatchId patch) {
    if (latest_[patch] == 0) return true;
    const Rect part = graph_.patches()[patch].rect.Intersection(window);
    status = FillPart(patch, part, &lengths[CellNumber(window, part.low())], window.width());
    const int64_t before = std::exchange(cells, cells + part.area());
    if (status.ok() && before / kCheckpointCells != cells / kCheckpointCells) {
      status = Checkpoint("field", cells, window.area());
    }
    return status.ok();
  });
  return status;
}

}  // namespace gridreach
