#include "live/rim.h"

#include "absl/container/inlined_vector.h"

namespace gridreach {

std::span<const Rim::SideRun> Rim::RunsOn(Side side) const {
  return {runs_.data() + (side == kLeft ? 0 : side_ends_[side - 1]),
          runs_.data() + side_ends_[side]};
}

// Sides must be filled in order. Until NumberParts, a run's part is its label.
void Rim::Append(Side side, int32_t first, int32_t last, Label label) {
  if (!RunsOn(side).empty() && runs_.back().last + 1 == first) {
    runs_.back().last = last;
    return;
  }
  runs_.push_back({first, last, label});
  for (size_t later = side; later < side_ends_.size(); ++later) ++side_ends_[later];
}

void Rim::NumberParts(Labels labels, std::vector<Part>& parts) {
  constexpr Part kUnnumbered = UINT32_MAX;
  absl::InlinedVector<Part, 16> part_of(labels.count + 1, kUnnumbered);
  Part count = 0;
  const auto renumber = [&](uint32_t& label) {
    if (part_of[label] == kUnnumbered) part_of[label] = count++;
    label = part_of[label];
  };
  for (SideRun& run : runs_) renumber(run.part);
  open_parts_ = count;
  parts = std::move(labels.of_room);
  for (uint32_t& label : parts) renumber(label);
}

Rim Rim::OfRooms(const Rect& box, const Rect& bounds, const RoomGraph& graph,
                 std::vector<Part>& parts) {
  Labels labels = LabelRegions(graph.rooms.size(), graph.doors);
  Rim rim;
  rim.runs_.reserve(4);
  const auto add_side = [&](Side side, int32_t Rect::*edge, int32_t Rect::*first,
                            int32_t Rect::*last) {
    if (box.*edge == bounds.*edge) return;
    // Rooms are in order of y1, which puts those along the bottom in no order at all.
    absl::InlinedVector<SideRun, 32> runs;
    for (size_t i = 0; i < graph.rooms.size(); ++i) {
      const Rect& room = graph.rooms[i];
      if (room.*edge == box.*edge) runs.push_back({room.*first, room.*last, labels.of_room[i]});
    }
    if (side == kBottom) std::ranges::sort(runs, {}, &SideRun::first);
    for (const SideRun& run : runs) rim.Append(side, run.first, run.last, run.part);
  };
  add_side(kLeft, &Rect::x1, &Rect::y1, &Rect::y2);
  add_side(kRight, &Rect::x2, &Rect::y1, &Rect::y2);
  add_side(kTop, &Rect::y1, &Rect::x1, &Rect::x2);
  add_side(kBottom, &Rect::y2, &Rect::x1, &Rect::x2);
  rim.NumberParts(std::move(labels), parts);
  return rim;
}

Rim Rim::Join(const Rim& low, const Rim& high, bool side_by_side, Diagonal diagonal,
              std::vector<Part>& parts) {
  // To the BFS core, the open parts are rooms, and runs that touch across the cut are doors.
  const Side low_cut = side_by_side ? kRight : kBottom;
  const Side high_cut = side_by_side ? kLeft : kTop;
  const int32_t reach = diagonal == Diagonal::kSqueeze ? 1 : 0;
  std::span<const SideRun> across = high.RunsOn(high_cut);
  std::vector<Door> doors;
  doors.reserve(across.size() + low.RunsOn(low_cut).size());
  for (const SideRun& run : low.RunsOn(low_cut)) {
    while (!across.empty() && across.front().last < run.first - reach) across = across.subspan(1);
    for (size_t i = 0; i < across.size() && across[i].first <= run.last + reach; ++i) {
      doors.push_back({run.part, low.open_parts_ + across[i].part});
    }
  }
  Labels labels = LabelRegions(low.open_parts_ + high.open_parts_, doors);

  Rim rim;
  rim.runs_.reserve(low.runs_.size() + high.runs_.size());
  const auto copy_side = [&](const Rim& half, Side side, Part offset) {
    for (const SideRun& run : half.RunsOn(side)) {
      rim.Append(side, run.first, run.last, labels.of_room[offset + run.part]);
    }
  };
  for (const Side side : {kLeft, kRight, kTop, kBottom}) {
    if (side != low_cut) copy_side(low, side, 0);
    if (side != high_cut) copy_side(high, side, low.open_parts_);
  }
  rim.NumberParts(std::move(labels), parts);
  return rim;
}

}  // namespace gridreach
