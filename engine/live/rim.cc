#include "live/rim.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "reach/union_find.h"

namespace gridreach {

std::span<const Rim::SideRun> Rim::RunsOn(Side side) const {
  return {runs_.data() + (side == kLeft ? 0 : side_ends_[side - 1]),
          runs_.data() + side_ends_[side]};
}

// Sides must be filled in order. Until NumberParts, a run's part is an item of a UnionFind.
void Rim::Append(Side side, std::span<const SideRun> runs, Part offset) {
  const size_t begin = side == kLeft ? 0 : side_ends_[side - 1];
  if (!runs.empty() && runs_.size() > begin && runs_.back().last + 1 == runs.front().first) {
    runs_.back().last = runs.front().last;
    runs = runs.subspan(1);
  }
  const size_t old = runs_.size();
  runs_.insert(runs_.end(), runs.begin(), runs.end());
  for (SideRun& run : std::span(runs_).subspan(old)) run.part += offset;
  std::fill(side_ends_.begin() + side, side_ends_.end(), static_cast<uint32_t>(runs_.size()));
}

// Sets `parts` to the part of each of `items`.
void Rim::NumberParts(UnionFind::Joiner sets, size_t items, std::vector<Part>& parts) {
  constexpr Part kUnnumbered = UINT32_MAX;
  parts.assign(items, kUnnumbered);
  Part count = 0;
  const auto part_of = [&](uint32_t item) {
    Part& part = parts[sets.Root(item)];
    if (part == kUnnumbered) part = count++;
    return part;
  };
  for (SideRun& run : runs_) run.part = part_of(run.part);
  open_parts_ = count;
  for (uint32_t item = 0; item < items; ++item) parts[item] = part_of(item);
}

Rim Rim::OfRooms(const Rect& box, const Rect& bounds, const RoomGraph& graph,
                 std::vector<Part>& parts) {
  const auto count = static_cast<uint32_t>(graph.rooms.size());
  UnionFind sets(count);
  const UnionFind::Joiner joiner = sets.joiner();
  joiner.Add(0, count);
  for (const Door& door : graph.doors) joiner.Join(door.upper, door.lower);

  Rim rim;
  rim.runs_.reserve(4);
  const auto add_side = [&](Side side, int32_t Rect::*edge, int32_t Rect::*first,
                            int32_t Rect::*last) {
    if (box.*edge == bounds.*edge) return;
    absl::InlinedVector<SideRun, 32> runs;
    for (uint32_t i = 0; i < count; ++i) {
      const Rect& room = graph.rooms[i];
      if (room.*edge != box.*edge) continue;
      if (!runs.empty() && runs.back().last + 1 == room.*first) {
        runs.back().last = room.*last;
      } else {
        runs.push_back({room.*first, room.*last, i});
      }
    }
    // Rooms are in order of y1, which puts those along the bottom in no order at all.
    if (side == kBottom) std::ranges::sort(runs, {}, &SideRun::first);
    rim.Append(side, runs, 0);
  };
  add_side(kLeft, &Rect::x1, &Rect::y1, &Rect::y2);
  add_side(kRight, &Rect::x2, &Rect::y1, &Rect::y2);
  add_side(kTop, &Rect::y1, &Rect::x1, &Rect::x2);
  add_side(kBottom, &Rect::y2, &Rect::x1, &Rect::x2);
  rim.NumberParts(joiner, count, parts);
  return rim;
}

Rim Rim::Join(const Rim& low, const Rim& high, bool side_by_side, Diagonal diagonal,
              std::vector<Part>& parts) {
  const uint32_t count = low.open_parts_ + high.open_parts_;
  UnionFind sets(count);
  const UnionFind::Joiner joiner = sets.joiner();
  joiner.Add(0, count);
  const Side low_cut = side_by_side ? kRight : kBottom;
  const Side high_cut = side_by_side ? kLeft : kTop;
  const int32_t reach = diagonal == Diagonal::kSqueeze ? 1 : 0;
  std::span<const SideRun> across = high.RunsOn(high_cut);
  for (const SideRun& run : low.RunsOn(low_cut)) {
    while (!across.empty() && across.front().last < run.first - reach) across = across.subspan(1);
    for (size_t i = 0; i < across.size() && across[i].first <= run.last + reach; ++i)
      joiner.Join(run.part, low.open_parts_ + across[i].part);
  }

  Rim rim;
  rim.runs_.reserve(low.runs_.size() - low.RunsOn(low_cut).size() + high.runs_.size() -
                    high.RunsOn(high_cut).size());
  for (const Side side : {kLeft, kRight, kTop, kBottom}) {
    if (side != low_cut) rim.Append(side, low.RunsOn(side), 0);
    if (side != high_cut) rim.Append(side, high.RunsOn(side), low.open_parts_);
  }
  rim.NumberParts(joiner, count, parts);
  return rim;
}

}  // namespace gridreach
