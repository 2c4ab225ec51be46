// From a flood's lengths to waypoints.
#pragma once

#include <algorithm>
#include <optional>
#include <type_traits>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "map/rects.h"
#include "paths/flood/origin_tree.h"
#include "paths/flood/patch_flood.h"

namespace gridreach {

// Walks back to one source, a patch at a time, by the door that accounts for the length so far.
//
// With doubles, a step can be lost in rounding, beyond ground that is far dearer. Every door then
// seems as good as another, so the walk is a depth-first search, which takes a door again only once
// the length has fallen.
template <typename Ground>
class WayBack {
 public:
  using Number = typename Ground::Number;

  // A cell, its patch and its length.
  struct Stop {
    Point cell;
    PatchId patch;
    Number length;
  };

  WayBack(const PatchGraph& graph, const Ground& ground, const PatchFlood<Ground>& flood,
          const SourcePart& source)
      : graph_(graph), ground_(ground), flood_(flood), source_(source) {}

  // Empty if another source has taken over the way, by less than rounding shows at `first`.
  absl::StatusOr<Waypoints> From(const Stop& first) {
    Pacer pacer("trace", 1 << 12);
    std::vector<Step> trail = {{first, first.cell, first.length}};
    while (!trail.empty()) {
      GR_TRY(pacer.Add(1));
      const Stop at = trail.back().behind;
      const std::optional<Step> step = BestStep(at);
      if (!step || !Accounts(*step, at)) {
        trail.pop_back();
        continue;
      }
      trail.push_back(*step);
      if (step->door == nullptr) break;
      taken_[step->door] = at.length;
    }
    if (trail.empty()) return Waypoints{};
    Waypoints way;
    way.reserve(3 * trail.size());
    way.push_back(first.cell);
    for (const Step& step : trail) {
      AddOpenWay(way, step.entry, ground_.Within(graph_.patches()[first.patch]).diagonals);
      AddLeg(way, step.behind.cell);
    }
    return way;
  }

 private:
  // A way to a stop: from `behind`, one step to `entry`, and then over open ground.
  struct Step {
    Stop behind;
    Point entry;
    Number length;
    const PatchDoor* door = nullptr;  // Null if `entry` is a cell of the source.
  };

  // Doubles gather rounding all along a way.
  static bool Accounts(const Step& step, const Stop& at) {
    if constexpr (std::is_floating_point_v<Number>) {
      return step.length <= at.length * (1 + 1e-9);
    } else {
      return step.length == at.length;
    }
  }

  bool IsBelow(Number a, Number b) const { return a + rounding_.Of(a) < b; }

  std::optional<Step> BestStep(const Stop& at) {
    const Patch& patch = graph_.patches()[at.patch];
    std::optional<Step> best;
    for (const Side side : kSides) {
      for (const PatchDoor& door : graph_.DoorsOf(patch, side)) {
        const auto taken = taken_.find(&door);
        if (taken == taken_.end() || IsBelow(at.length, taken->second))
          TryDoor(at, side, door, best);
      }
    }
    const Rect own = source_.cells.Intersection(patch.rect);
    if (own.empty()) return best;
    const Point cell = ClosestCellIn(own, at.cell);
    const Number start = ground_.StartOf(source_.source);
    const Number length =
        start + ground_.Within(patch).Length(at.cell.x - cell.x, at.cell.y - cell.y);
    if (best && IsBelow(best->length, length)) return best;
    return Step{{cell, at.patch, start}, cell, length};
  }

  void TryDoor(const Stop& at, Side side, const PatchDoor& door, std::optional<Step>& best) {
    const auto* const reached = flood_.Find(door.beyond);
    if (reached == nullptr) return;
    const Patch& patch = graph_.patches()[at.patch];
    const Patch& behind = graph_.patches()[door.beyond];
    const Pace<Number> within = ground_.Within(patch);
    const Pace<Number> between = ground_.Between(behind, patch);
    const auto step_in = BasicMove<Number>::Across(1, between);
    const int32_t line = side.Line(patch.rect);
    reached->sides.ForEachPiece(behind.rect, side.opposite(), door.to, [&](const auto& piece) {
      if (piece.source != source_.source) return;
      for (const auto& stepped : builder_.Spread({&piece, 1}, door.to, step_in, door.from)) {
        const Origin<Number> origin = {stepped, {line, line}, side};
        const Number length = origin.LengthAt(at.cell, within);
        if (best && length >= best->length) continue;
        const Point entry = origin.BestFor(at.cell, within);
        const int32_t place = PlaceBefore(side.Place(entry), piece.Within(door.to), between);
        const Point cell = side.Cell(place, line - side.inward());
        best = {{cell, door.beyond, piece.At(place)}, entry, length, &door};
      }
    });
  }

  // The cell of `piece` from which one step to `place` of the next line is shortest.
  static int32_t PlaceBefore(int32_t place, const BasicPiece<Number>& piece,
                             const Pace<Number>& pace) {
    if (!pace.diagonals) return place;
    return BestCell(piece.Within({place - 1, place + 1}), place, 1, pace);
  }

  const PatchGraph& graph_;
  const Ground& ground_;
  const PatchFlood<Ground>& flood_;
  const SourcePart source_;                              // All of it.
  absl::flat_hash_map<const PatchDoor*, Number> taken_;  // With the length that it was taken for.
  const Rounding rounding_{graph_.least_cost()};
  BasicProfileBuilder<Number> builder_{rounding_};
};

}  // namespace gridreach
