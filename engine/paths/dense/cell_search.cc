// In a flood, a bucket is as wide as a cheap step, so no cell in it can improve another, and they
// need no order. Where one does, as it can with an estimate or on the few cheaper cells, the other
// is just expanded again. So the width changes only the speed.

#include "paths/dense/cell_search.h"

#include <cmath>
#include <optional>

#include "base/cpu.h"
#include "base/progress.h"

namespace gridreach {
namespace {

// Lengths within this share of a step count as equal, unless Rounding allows less. So a whole path
// is at most this share too long. It is below one unit where lengths are whole.
constexpr double kSameLength = 0x1p-33;

// An estimate makes keys rise more slowly than lengths. Tuned on icecrown and on random costs.
constexpr double kBucketsPerStep = 4;

}  // namespace

// What a flood aims at.
struct CellSearch::Limit {
  struct Item {
    CellId cell;  // With no key, a flood's long front takes a quarter of the cache.
  };
  static constexpr bool kFloods = true;

  double most;
};

// What a search for a path aims at.
class CellSearch::Goal {
 public:
  using Item = Keyed;
  static constexpr bool kFloods = false;

  Goal(const CellSearch& search, Point cell, const CellPotentials* potentials)
      : search_(search),
        cell_(cell),
        id_(search.grid_.IdOf(cell)),
        share_(search.grid_.costs() == nullptr ? 0 : 1e-12) {
    if (potentials != nullptr) by_landmarks_.emplace(*potentials, id_);
  }

  // No path from the cell to the goal is shorter.
  double Estimate(Point cell, CellId id) const {
    const double open =
        search_.grid_.least_cost() * search_.steps_.Length(cell.x - cell_.x, cell.y - cell_.y);
    return by_landmarks_ ? std::max(open, by_landmarks_->From(id)) : open;
  }

  bool has_landmarks() const { return by_landmarks_.has_value(); }
  void FetchPotentialsAround(CellId cell) const {
    const auto last = static_cast<CellId>(search_.grid_.size() - 1);
    for (const CellId offset : search_.offsets_)
      by_landmarks_->Fetch(std::min(cell + offset, last));
  }

  // Whether a cell with this key may lead to a shorter path than any so far.
  bool IsPromising(double key) const {
    return key + search_.rounding_.Of(key, share_) < search_.LengthAt(id_);
  }

 private:
  const CellSearch& search_;
  Point cell_;
  CellId id_;
  double share_;  // For Rounding. Without terrain, sums are exact.
  std::optional<CellPotentials::Estimate> by_landmarks_;
};

CellSearch::CellSearch(const DenseGrid& grid, Direction direction)
    : grid_(grid),
      steps_(grid.StepsFor(direction)),
      rounding_(grid.least_cost() * steps_.straight) {
  for (size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = grid.Offset(kHeadings[i]);
}

void CellSearch::Start(CellId cell, double length) {
  lengths_[cell] = Encode(length);
  marks_[cell] = kSource | kWaiting;
}

void CellSearch::Forget() {
  if (lengths_.empty()) {
    lengths_ = ZeroedArray<uint64_t>(grid_.size());
    marks_ = ZeroedArray<uint8_t>(grid_.size());
  }
  if (reached_.size() == most_listed_) {
    std::fill_n(lengths_.data(), grid_.size(), 0);
    std::fill_n(marks_.data(), grid_.size(), 0);
    return;
  }
  for (const CellId cell : reached_) {
    lengths_[cell] = 0;
    marks_[cell] = 0;
  }
}

absl::Status CellSearch::Find(Point from, Point to, const CellPotentials* potentials) {
  Forget();
  reached_.assign(1, grid_.IdOf(from));
  level_.clear();
  const Goal goal(*this, to, potentials);
  const double key = goal.Estimate(from, reached_[0]);
  queue_.Reset(key, grid_.low_cost() * steps_.straight / kBucketsPerStep);
  Start(reached_[0]);
  queue_.Push(key, {key, reached_[0]});
  GR_TRY(Run(queue_, goal));
  return std::isinf(LengthAt(grid_.IdOf(to))) ? InconsistentIndexError() : absl::OkStatus();
}

absl::Status CellSearch::Flood(const Sources& sources, double limit, const IndexData& index) {
  assert(work_ == 0);
  BucketQueue<Limit::Item> queue;
  queue.Reset(0, grid_.low_cost() * steps_.straight);
  const Usage usage = std::isinf(limit) ? Usage::kWhole : Usage::kPart;
  lengths_ = ZeroedArray<uint64_t>(grid_.size(), usage);
  marks_ = ZeroedArray<uint8_t>(grid_.size(), usage);
  if (sources.size() > 1) sources_ = ZeroedArray<int32_t>(grid_.size(), usage);
  for (size_t i = 0; i < sources.size(); ++i) {
    const Rect& rect = sources.rects[i];
    const double start = sources.StartOf(i) * steps_.straight;
    for (int32_t y = rect.y1; y <= rect.y2; ++y) {
      for (int32_t x = rect.x1; x <= rect.x2; ++x) {
        const CellId cell = grid_.IdOf({x, y});
        if (LengthAt(cell) <= start || index.Locate({x, y}) == kBlocked) continue;
        Start(cell, start);
        queue.Push(start, {cell});
        if (!sources_.empty()) sources_[cell] = static_cast<int32_t>(i);
      }
    }
  }
  return Run(queue, Limit{limit});
}

template <typename Aim>
absl::Status CellSearch::Run(BucketQueue<typename Aim::Item>& queue, const Aim& aim) {
  const auto run = [&](auto costs) {
    return WithBestInstructions([&] { return Run(queue, aim, costs.data()); });
  };
  return grid_.costs() == nullptr ? run(std::span<const float>()) : grid_.costs()->Visit(run);
}

// The front of a search across a big map is too long to stay in the cache.
template <typename Cost>
inline void CellSearch::FetchAround(CellId cell, const Cost* costs) const {
  const auto last = static_cast<CellId>(grid_.size() - 1);
  Prefetch(grid_.moves() + cell);
  for (const CellId row : {cell + offsets_[3], cell, cell + offsets_[2]}) {
    Prefetch(&marks_[std::min(row, last)]);
    for (const CellId side : {row - 1, row + 1}) {
      Prefetch(&lengths_[std::min(side, last)]);
      if (costs != nullptr) Prefetch(costs + std::min(side, last));
    }
  }
}

// A bucket is taken oldest first, which bounds how often a cell is expanded. But a cell that is
// level with its parent comes at once, so on open ground A* heads straight for the goal.
template <typename Aim, typename Cost>
absl::Status CellSearch::Run(BucketQueue<typename Aim::Item>& queue, const Aim& aim,
                             const Cost* costs) {
  constexpr int64_t kCheckpointCells = 1 << 16;
  // With landmarks the front is short, and their potentials are what it waits for.
  const auto fetch = [&](std::span<const typename Aim::Item> coming) {
    if constexpr (!Aim::kFloods) {
      if (aim.has_landmarks()) {
        if (coming.size() > 3) aim.FetchPotentialsAround(coming[3].cell);
        return;
      }
    }
    if (coming.size() > 8) FetchAround(coming[8].cell, costs);
  };
  int64_t checkpoint = work_ + kCheckpointCells;
  const auto pace = [&] {
    if (work_ < checkpoint) return absl::OkStatus();
    checkpoint += kCheckpointCells;
    return Checkpoint("search", work_);
  };
  for (std::vector<typename Aim::Item> taken; queue.Take(taken);) {
    for (size_t i = 0; i < taken.size(); ++i) {
      const typename Aim::Item item = taken[i];
      fetch(std::span(taken).subspan(i));
      if constexpr (Aim::kFloods) {
        if (IsWaiting(item.cell)) Expand(item, queue, aim, costs);
      } else {
        for (level_.push_back(item); !level_.empty();) {
          const Keyed next = level_.back();
          level_.pop_back();
          if (IsWaiting(next.cell) && aim.IsPromising(next.key)) Expand(next, queue, aim, costs);
          GR_TRY(pace());
        }
      }
      GR_TRY(pace());
    }
  }
  return absl::OkStatus();
}

template <typename Aim, typename Cost>
inline void CellSearch::Expand(typename Aim::Item item, BucketQueue<typename Aim::Item>& queue,
                               const Aim& aim, const Cost* costs) {
  ++work_;
  const CellId cell = item.cell;
  uint64_t* const lengths = lengths_.data();
  uint8_t* const marks = marks_.data();
  const uint8_t mark = marks[cell];
  marks[cell] = (mark & ~kWaiting) | kExpanded;

  // Which neighbours improve is too random to predict, so they are all tested without branches. A
  // step that cannot be taken is tested as one that stays in place, which never gains.
  const double length = Decode(lengths[cell]);
  const unsigned moves = grid_.moves()[cell];
  std::array<double, 8> step_costs;
  unsigned better = 0;
  const auto test = [&](int first, double step_length) {
    for (int heading = first; heading < first + 4; ++heading) {
      const CellId next = cell + (offsets_[heading] & (0U - (moves >> heading & 1)));
      const double cost = step_length * (costs ? steps_.Between(costs[cell], costs[next]) : 1);
      step_costs[heading] = cost;
      const bool gains = length + (cost + rounding_.Of(cost, kSameLength)) < Decode(lengths[next]);
      better |= (gains ? 1U : 0U) << heading;
    }
  };
  test(0, steps_.straight);
  if (steps_.diagonals) test(kFirstDiagonal, steps_.diagonal);
  if (Aim::kFloods && (mark & kExpanded) != 0) better |= ChildrenOfOtherSources(cell);

  [[maybe_unused]] const Point at = Aim::kFloods ? Point{} : grid_.CellAt(cell);
  for (; better != 0; better &= better - 1) {
    const int heading = std::countr_zero(better);
    const CellId next = cell + offsets_[heading];
    const double further = length + step_costs[heading];
    if constexpr (Aim::kFloods) {
      if (further > aim.most) continue;
      if (!sources_.empty()) sources_[next] = sources_[cell];
      queue.Push(further, {next});
    } else {
      if (marks[next] == 0 && reached_.size() < most_listed_) reached_.push_back(next);
      const auto [dx, dy] = kHeadings[heading];
      const double key = further + aim.Estimate({at.x + dx, at.y + dy}, next);
      if (key <= item.key + step_costs[heading] * kSameLength) {
        level_.push_back({key, next});
      } else {
        queue.Push(key, {key, next});
      }
    }
    lengths[next] = Encode(further);
    marks[next] = (marks[next] & kExpanded) | kWaiting | heading;
  }
}

// A cell can pass to a nearer source by too little to improve the cells that it leads to. They must
// follow it, or their paths would end at another source than they name.
unsigned CellSearch::ChildrenOfOtherSources(CellId cell) const {
  if (sources_.empty()) return 0;
  unsigned children = 0;
  for (unsigned moves = grid_.moves()[cell]; moves != 0; moves &= moves - 1) {
    const int heading = std::countr_zero(moves);
    const CellId next = cell + offsets_[heading];
    const bool child = marks_[next] != 0 && (marks_[next] & (kSource | kHeadingBits)) == heading;
    if (child && sources_[next] != sources_[cell]) children |= 1U << heading;
  }
  return children;
}

// Goes on straight where that is as short. That way the length must fall, or a step that is lost
// in rounding could lead round in a circle, as the marks never do.
absl::StatusOr<Waypoints> CellSearch::WayTo(Point cell) const {
  assert(marks_[grid_.IdOf(cell)] != 0);
  return grid_.WayTo(cell, steps_, [&](CellId id, int out) {
    if ((marks_[id] & kSource) != 0) return -1;
    const int marked = marks_[id] & kHeadingBits;
    if (out < 0 || out == marked || (grid_.moves()[id] >> (out ^ 1) & 1) == 0) return marked;
    const CellId before = id - offsets_[out];
    const double step = grid_.CostOfStep(before, out, steps_);
    const double cost = step - rounding_.Of(step, kSameLength);
    const bool as_short =
        LengthAt(before) < LengthAt(id) && LengthAt(before) + cost <= LengthAt(id);
    return as_short && SourceOf(before) == SourceOf(id) ? out : marked;
  });
}

}  // namespace gridreach
