#include "paths/terrain/arrivals.h"

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "paths/straighten.h"

namespace gridreach {

void Arrivals::Clear() {
  for (const Arrival& arrival : all_) latest_[arrival.patch] = 0;
  all_.clear();
  pieces_.clear();
}

inline void Arrivals::Add(Arrival arrival, Profile profile) {
  arrival.earlier = latest_[arrival.patch];
  arrival.first_piece = static_cast<uint32_t>(pieces_.size());
  arrival.piece_count = static_cast<uint32_t>(profile.size());
  for (const Piece& piece : profile) pieces_.push_back(piece);
  all_.push_back(arrival);
  latest_[arrival.patch] = static_cast<uint32_t>(all_.size());
}

void Arrivals::AddSource(PatchId patch, Point cell) {
  const Piece piece = {{cell.x, cell.x}, cell.x, 0, 0, 0};
  Add({.patch = patch, .side = kSides[0], .line = cell.y, .door = kNoDoor}, {&piece, 1});
}

void Arrivals::Add(PatchId behind, uint32_t door, Side side, Profile profile) {
  const PatchId patch = graph_.doors()[door].beyond;
  const int32_t line = side.Line(graph_.patches()[patch].rect);
  Add({.patch = patch, .side = side, .line = line, .behind = behind, .door = door}, profile);
}

Arrivals::Best Arrivals::BestAt(PatchId patch, Point cell, uint32_t before) const {
  const double cost = graph_.patches()[patch].cost;
  Best best;
  for (uint32_t number = latest_[patch]; number != 0; number = all_[number - 1].earlier) {
    if (number >= before) continue;
    const Arrival& arrival = all_[number - 1];
    const int32_t target = arrival.side.Place(cell);
    const int32_t lines = std::abs(arrival.side.Line(cell) - arrival.line);
    for (const Piece& piece : Profile(pieces_).subspan(arrival.first_piece, arrival.piece_count)) {
      const int32_t place = BestCell(piece, target, lines, steps_.PaceOn(cost));
      const double length = piece.At(place) + cost * steps_.Length(target - place, lines);
      if (length <= best.length) {
        best = {length, number, arrival.side.Cell(place, arrival.line)};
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
    const Best there = BestAt(arrival.behind, cell, best.arrival);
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

}  // namespace gridreach
