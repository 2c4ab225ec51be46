// The lengths from many sources to the sides of every patch.
//
// The sources in a patch lower its sides, and cut nothing, so the graph is the map's own. Then
// patches take turns, nearest first: each steps the sides that have gained through their doors. A
// side has about as many pieces as there are sources near it, since patches are squarish.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/buffer.h"
#include "base/progress.h"
#include "base/sort.h"
#include "base/status.h"
#include "base/zeroed_array.h"
#include "paths/flood/side_lengths.h"
#include "paths/flood/turn_queue.h"
#include "paths/search.h"
#include "paths/terrain/crossing.h"

namespace gridreach {

template <typename Ground>
class PatchFlood {
 public:
  using Number = typename Ground::Number;

  struct Reached {
    SideLengths<Number> sides;  // Those that have doors.
    Number key = 0;             // Of its next turn, if it has one.
    PatchId patch = 0;
    uint32_t first_part = 0;
    uint32_t part_count = 0;
    uint8_t gained = 0;  // A bit for each side that has gained since its last turn.
  };

  PatchFlood(const PatchGraph& graph, const Ground& ground, int64_t max_bytes)
      : graph_(graph),
        ground_(ground),
        max_bytes_(max_bytes),
        numbers_(graph.patches().size()),
        turns_(graph.patches().size()) {}

  // Only once.
  absl::Status Run(std::span<const Rect> sources) {
    GR_TRY(ShareOut(sources));
    for (Reached& reached : reached_) {
      Seed(reached);
      GR_TRY(Spend(reached.part_count));
    }
    while (const auto turn = turns_.Pop()) {
      Reached& reached = reached_[numbers_[turn->patch] - 1];
      if (reached.key != turn->key) continue;
      const size_t pieces = reached.sides.size();
      TakeTurn(turn->patch, std::exchange(reached.gained, 0));
      GR_TRY(Spend(pieces));
    }
    return absl::OkStatus();
  }

  // Whether it stopped at the ground's cutoff anywhere.
  bool was_cut_off() const { return was_cut_off_; }
  size_t bytes() const {
    return side_bytes_ + reached_.size() * sizeof(Reached) + parts_.size() * sizeof(SourcePart);
  }

  std::span<const Reached> reached() const { return reached_; }
  // Null if the flood did not get there.
  const Reached* Find(PatchId patch) const {
    return numbers_[patch] == 0 ? nullptr : &reached_[numbers_[patch] - 1];
  }
  std::span<const SourcePart> PartsIn(const Reached& reached) const {
    return std::span(parts_).subspan(reached.first_part, reached.part_count);
  }

 private:
  using Piece = BasicPiece<Number>;
  using Profile = BasicProfile<Number>;
  using Move = BasicMove<Number>;

  absl::Status Spend(size_t work) {
    if (std::cmp_greater(bytes(), max_bytes_)) return SearchMemoryError(max_bytes_);
    return pacer_.Add(static_cast<int64_t>(work) + 1);
  }

  Reached& Reach(PatchId patch) {
    if (numbers_[patch] == 0) {
      reached_.push_back({.patch = patch});
      numbers_[patch] = static_cast<uint32_t>(reached_.size());
    }
    return reached_[numbers_[patch] - 1];
  }

  // Gives each patch its parts of the sources.
  absl::Status ShareOut(std::span<const Rect> sources) {
    Buffer<uint64_t> keys;  // The patch, and then the source.
    keys.reserve(sources.size());
    PatchId last = 0;
    for (const uint32_t source : SpatialOrder(sources)) {
      const auto add = [&](PatchId patch) {
        keys.push_back(uint64_t{last = patch} << 32 | source);
        return true;
      };
      const size_t before = keys.size();
      if (graph_.patches()[last].rect.Contains(sources[source])) {
        add(last);
      } else {
        graph_.ForEachPatch(sources[source], add);
      }
      if (keys.size() > std::min<uint64_t>(max_bytes_ / sizeof(SourcePart), UINT32_MAX))
        return SearchMemoryError(max_bytes_);
      GR_TRY(Spend(keys.size() - before));
    }
    Sort(keys);
    ReserveBig(parts_, keys.size());
    for (const uint64_t key : keys) {
      const auto source = static_cast<int32_t>(key & UINT32_MAX);
      Reached& reached = Reach(static_cast<PatchId>(key >> 32));
      if (reached.part_count++ == 0) reached.first_part = static_cast<uint32_t>(parts_.size());
      parts_.push_back(
          {sources[source].Intersection(graph_.patches()[reached.patch].rect), source});
    }
    return absl::OkStatus();
  }

  void Seed(Reached& reached) {
    const Patch& patch = graph_.patches()[reached.patch];
    Open(reached);
    for (const Side side : kSides) {
      if (graph_.DoorsOf(patch, side).empty()) continue;
      const auto depth = [&](const SourcePart& part) {
        return int64_t{DepthOf(part.cells, patch.rect, side)};
      };
      // In ever deeper bands, until the rest are too deep to lower any cell of the side.
      std::span<SourcePart> rest =
          std::span(parts_).subspan(reached.first_part, reached.part_count);
      while (!rest.empty()) {
        const int64_t nearest = depth(std::ranges::min(rest, {}, depth));
        const Number least = ground_.Within(patch).straight * static_cast<Number>(nearest);
        if (IsAllBelow(sides_[side.number()], least)) break;
        const auto deeper = std::ranges::partition(
            rest, [&](const SourcePart& part) { return depth(part) <= 4 * nearest + 3; });
        Lower(reached, side, FromParts({rest.begin(), deeper.begin()}, patch, side));
        rest = deeper;
      }
    }
    Close(reached);
  }

  static bool IsAllBelow(Profile profile, Number length) {
    const auto is_below = [&](const Piece& piece) { return piece.At(piece.head()) < length; };
    return !profile.empty() && std::ranges::all_of(profile, is_below);
  }

  // By halves, so that it takes O(n log n) even if every part shows on the side.
  std::vector<Piece> FromParts(std::span<const SourcePart> parts, const Patch& patch, Side side) {
    if (parts.size() == 1) {
      const Profile one = crossing_.FromSource(parts[0], ground_.StartOf(parts[0].source),
                                               patch.rect, side, ground_.Within(patch));
      return {one.begin(), one.end()};
    }
    std::vector<Piece> least = FromParts(parts.first(parts.size() / 2), patch, side);
    LowerPieces(least, FromParts(parts.subspan(parts.size() / 2), patch, side));
    return least;
  }

  void TakeTurn(PatchId id, unsigned gained) {
    const Patch& patch = graph_.patches()[id];
    for (const Side side : kSides) {
      if ((gained >> side.number() & 1) == 0) continue;
      for (const PatchDoor& door : graph_.DoorsOf(patch, side)) {
        const Move step = Move::Across(1, ground_.Between(patch, graph_.patches()[door.beyond]));
        const Profile leaving = Find(id)->sides.Read(patch.rect, side, door.from, read_);
        Enter(door.beyond, side.opposite(), stepped_.Spread(leaving, door.from, step, door.to));
      }
    }
  }

  // Every way through a door starts on the near side, whose old lengths have all crossed the patch.
  void Enter(PatchId id, Side near, Profile stepped) {
    const Patch& patch = graph_.patches()[id];
    const Reached* const known = Find(id);
    if (known != nullptr &&
        !lowered_.Improves(known->sides.Read(patch.rect, near, SpanOf(stepped), read_), stepped)) {
      return;
    }
    if (LeastIn(stepped, SpanOf(stepped)) > ground_.cutoff()) {
      was_cut_off_ = true;
      return;
    }
    const Pace<Number> pace = ground_.Within(patch);
    const Span whole = near.Places(patch.rect);
    const Profile along = along_.Spread(stepped, whole, Move::Along(pace.straight), whole);
    Reached& reached = Reach(id);
    Open(reached);
    const Span gain = Lower(reached, near, along);
    if (gain.empty()) return;
    for (const Side side : {near.opposite(), near.adjacent(false), near.adjacent(true)}) {
      if (graph_.DoorsOf(patch, side).empty()) continue;
      const Profile offer = crossing_.FromSide(near, along, gain, patch.rect, side, pace);
      if (!offer.empty()) Lower(reached, side, offer);
    }
    Close(reached);
  }

  // Sides are lowered between Open and Close, in `sides_`.
  void Open(const Reached& reached) {
    const Rect& rect = graph_.patches()[reached.patch].rect;
    for (const Side side : kSides)
      reached.sides.Read(rect, side, side.Places(rect), sides_[side.number()]);
  }

  void Close(Reached& reached) {
    side_bytes_ -= reached.sides.bytes();
    reached.sides.Assign(sides_);
    side_bytes_ += reached.sides.bytes();
  }

  // Gives the patch a turn, if the side gains. Returns the hull of the cells that did.
  Span Lower(Reached& reached, Side side, Profile offer) {
    const Span gain = LowerPieces(sides_[side.number()], offer);
    if (gain.empty()) return gain;
    if (const Number key = LeastIn(offer, gain); reached.gained == 0 || key < reached.key) {
      reached.key = key;
      turns_.Push({key, reached.patch});
    }
    reached.gained |= 1 << side.number();
    return gain;
  }

  Span LowerPieces(std::vector<Piece>& pieces, Profile offer) {
    Span gain = SpanOf(offer);
    const Profile lower = pieces.empty() ? offer : lowered_.Lower(pieces, offer, gain);
    if (!gain.empty()) pieces.assign(lower.begin(), lower.end());
    return gain;
  }

  const PatchGraph& graph_;
  const Ground& ground_;
  const int64_t max_bytes_;
  Pacer pacer_{"search", 1 << 16};
  bool was_cut_off_ = false;

  ZeroedArray<uint32_t> numbers_;  // By patch: one more than its place in `reached_`, or 0.
  std::vector<Reached> reached_;
  std::vector<SourcePart> parts_;  // Those of a patch are together.
  size_t side_bytes_ = 0;
  TurnQueue<Number> turns_;

  // Scratch space.
  typename SideLengths<Number>::Unpacked sides_;
  std::vector<Piece> read_;
  BasicProfileBuilder<Number> stepped_{Rounding(graph_.least_cost())};
  BasicProfileBuilder<Number> along_ = stepped_, lowered_ = stepped_;
  Crossing<Number> crossing_{Rounding(graph_.least_cost())};
};

}  // namespace gridreach
