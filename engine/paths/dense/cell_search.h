// Dijkstra's algorithm over cells, and A*.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "paths/dense/bucket_queue.h"
#include "paths/dense/cell_potentials.h"
#include "paths/dense/dense_grid.h"
#include "paths/search.h"

namespace gridreach {

// A search costs the cells that it visits, and so does its memory. Lengths are in the units of
// DenseGrid::StepsFor.
class CellSearch {
 public:
  // What a cell takes: its length and its mark. A flood from several sources adds an int32_t.
  static constexpr int64_t kBytesPerCell = sizeof(double) + sizeof(uint8_t);

  CellSearch(const DenseGrid& grid, Direction direction);

  // Finds a shortest path, which must exist. `potentials` may be null.
  absl::Status Find(Point from, Point to, const CellPotentials* potentials);
  // Finds every length up to `limit`. It must be this object's only search. `index` is the grid's.
  absl::Status Flood(const Sources& sources, double limit, const IndexData& index);

  // Infinite for a cell that was not reached.
  double LengthAt(CellId cell) const { return Decode(lengths_[cell]); }
  int32_t SourceOf(CellId cell) const { return sources_.empty() ? 0 : sources_[cell]; }
  // From its source to the goal, or to any cell that a flood reached.
  absl::StatusOr<Waypoints> WayTo(Point cell) const;

  // The cells that all searches have expanded.
  int64_t work() const { return work_; }

 private:
  // A mark is the heading of the step into a cell, and these.
  static constexpr uint8_t kHeadingBits = 7;
  static constexpr uint8_t kSource = 8;
  static constexpr uint8_t kWaiting = 16;   // Its neighbours do not know its length yet.
  static constexpr uint8_t kExpanded = 32;  // They have known one.

  // Lengths are stored so that zeroed memory reads as infinity.
  static constexpr auto kInfinityBits =
      std::bit_cast<uint64_t>(std::numeric_limits<double>::infinity());
  static double Decode(uint64_t bits) { return std::bit_cast<double>(bits ^ kInfinityBits); }
  static uint64_t Encode(double length) { return std::bit_cast<uint64_t>(length) ^ kInfinityBits; }

  class Goal;
  struct Limit;

  struct Keyed {
    double key;
    CellId cell;
  };

  void Start(CellId cell, double length = 0);
  bool IsWaiting(CellId cell) const { return (marks_[cell] & kWaiting) != 0; }
  void Forget();
  template <typename Aim>
  absl::Status Run(BucketQueue<typename Aim::Item>& queue, const Aim& aim);
  // `costs` is null without terrain.
  template <typename Aim, typename Cost>
  absl::Status Run(BucketQueue<typename Aim::Item>& queue, const Aim& aim, const Cost* costs);
  template <typename Aim, typename Cost>
  void Expand(typename Aim::Item item, BucketQueue<typename Aim::Item>& queue, const Aim& aim,
              const Cost* costs);
  template <typename Cost>
  void FetchAround(CellId cell, const Cost* costs) const;
  unsigned ChildrenOfOtherSources(CellId cell) const;

  const DenseGrid& grid_;
  const StepCosts steps_;
  const Rounding rounding_;
  std::array<CellId, 8> offsets_;
  int64_t work_ = 0;

  // By cell.
  ZeroedArray<uint64_t> lengths_;
  ZeroedArray<uint8_t> marks_;
  ZeroedArray<int32_t> sources_;  // Only for a flood from several.

  // Only for Find.
  std::vector<CellId> reached_;  // So that the next can forget them. Up to `most_listed_`.
  const size_t most_listed_ = grid_.size() / 32 + 1;
  BucketQueue<Keyed> queue_;
  std::vector<Keyed> level_;  // Cells whose key is no higher than their parent's.
};

}  // namespace gridreach
