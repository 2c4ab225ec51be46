#include "paths/dense/dense.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <queue>

#include "base/progress.h"
#include "compress/sweep.h"
#include "map/rects.h"
#include "paths/metric.h"
#include "paths/sparse/obstacle_tree.h"

namespace gridreach {
namespace {

// The straight ones first. Direction d's opposite is d ^ 1.
constexpr std::array<Point, 8> kDirections = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
constexpr int kFirstDiagonal = 4;
constexpr size_t kCheckpointCells = 1 << 16;

// The moves from a free cell, given one bit for each direction whose neighbour is free.
uint8_t MovesFor(unsigned free, Diagonal diagonal) {
  // For each rule, how many of the two side cells must be free.
  constexpr std::array kSidesNeeded = {3, 2, 1, 0};
  unsigned moves = free & 0xf;
  for (int d = kFirstDiagonal; d < 8; ++d) {
    const unsigned sides = (kDirections[d].x > 0 ? 1 : 2) | (kDirections[d].y > 0 ? 4 : 8);
    if (std::popcount(free & sides) >= kSidesNeeded.at(static_cast<size_t>(diagonal))) {
      moves |= free & 1U << d;
    }
  }
  return static_cast<uint8_t>(moves);
}

}  // namespace

absl::StatusOr<DenseGrid> DenseGrid::Build(const IndexData& index) {
  const Stage stage("dense grid");
  const Rect& bounds = index.bounds;
  GR_ASSIGN(const std::vector<Rect> rooms,
            Complement(bounds, index.solid.AsRects(), index.max_rooms));
  const int64_t stride = bounds.width() + 2;  // With a blocked border.
  std::vector<uint8_t> free(stride * (bounds.height() + 2));
  for (const Rect& room : rooms) {
    for (int64_t y = room.y1 - bounds.y1; y <= room.y2 - bounds.y1; ++y) {
      std::fill_n(&free[(y + 1) * stride + room.x1 - bounds.x1 + 1], room.width(), 1);
    }
  }
  std::array<uint8_t, 256> moves_for{};
  for (unsigned i = 0; i < moves_for.size(); ++i) moves_for[i] = MovesFor(i, index.model.diagonal);

  DenseGrid grid = {std::vector<uint8_t>(bounds.area())};
  for (int64_t y = 0; y < bounds.height(); ++y) {
    for (int64_t x = 0; x < bounds.width(); ++x) {
      const uint8_t* cell = &free[(y + 1) * stride + x + 1];
      unsigned around = 0;
      for (int d = 0; d < 8; ++d) around |= cell[kDirections[d].y * stride + kDirections[d].x] << d;
      grid.moves[y * bounds.width() + x] = *cell != 0 ? moves_for[around] : 0;
    }
  }
  stage.End(grid.moves.size(), "cells");
  return grid;
}

absl::Status DenseSearch::Reset(int64_t bytes_a_cell) {
  if (index_.bounds.area() * bytes_a_cell > max_bytes_) return SearchMemoryError(max_bytes_);
  if (grid_ == nullptr) {
    GR_ASSIGN(grid_, index_.Derived<DenseGrid>());
    parents_.resize(grid_->moves.size());
  }
  for (const uint32_t cell : reached_) parents_[cell] = 0;
  reached_.clear();
  return absl::OkStatus();
}

uint32_t DenseSearch::NumberOf(Point cell) const {
  return static_cast<uint32_t>(CellNumber(index_.bounds, cell));
}

uint32_t DenseSearch::Neighbour(uint32_t cell, int direction) const {
  const auto [dx, dy] = kDirections[direction];
  return static_cast<uint32_t>(cell + dy * index_.bounds.width() + dx);
}

// way_in(cell, last) gives the direction that the path enters `cell` by, where it leaves by `last`.
template <typename WayIn>
absl::StatusOr<Waypoints> DenseSearch::WalkBack(Point from, Point to, const WayIn& way_in) const {
  if (parents_[NumberOf(to)] == 0) return InconsistentIndexError();
  Waypoints path = {to};
  for (int direction = 0; to != from; AddLeg(path, to)) {
    direction = way_in(NumberOf(to), direction);
    to = {to.x - kDirections[direction].x, to.y - kDirections[direction].y};
  }
  std::ranges::reverse(path);
  return path;
}

absl::StatusOr<Waypoints> DenseSearch::BreadthFirst(Point from, Point to) {
  GR_TRY(Reset(sizeof(uint8_t) + sizeof(uint32_t)));
  const uint32_t goal = NumberOf(to);
  reached_.push_back(NumberOf(from));
  parents_[reached_[0]] = 1;
  for (size_t head = 0; head < reached_.size() && parents_[goal] == 0; ++head) {
    if (head % kCheckpointCells == kCheckpointCells - 1) {
      GR_TRY(Checkpoint("search", static_cast<int64_t>(head)));
    }
    const uint32_t cell = reached_[head];
    for (unsigned moves = grid_->moves[cell]; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const uint32_t next = Neighbour(cell, direction);
      if (parents_[next] != 0) continue;
      parents_[next] = static_cast<uint8_t>(direction + 1);
      reached_.push_back(next);
    }
  }
  return WalkBack(from, to, [&](uint32_t cell, int) { return parents_[cell] - 1; });
}

template <typename Cost, typename CostOfStep>
absl::StatusOr<Waypoints> DenseSearch::Dijkstra(Point from, Point to, std::vector<Cost>& distances,
                                                const CostOfStep& step_cost) {
  GR_TRY(Reset(sizeof(uint8_t) + sizeof(uint32_t) + sizeof(Cost)));
  distances.resize(parents_.size());
  using Entry = std::pair<Cost, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  const auto relax = [&](uint32_t cell, int direction, Cost distance) {
    if (parents_[cell] == 0) {
      reached_.push_back(cell);
    } else if (distances[cell] <= distance) {
      return;
    }
    parents_[cell] = static_cast<uint8_t>(direction + 1);
    distances[cell] = distance;
    heap.emplace(distance, cell);
  };
  relax(NumberOf(from), 0, 0);
  const uint32_t goal = NumberOf(to);
  for (size_t popped = 1; !heap.empty() && heap.top().second != goal; ++popped) {
    if (popped % kCheckpointCells == 0) GR_TRY(Checkpoint("search", std::ssize(reached_)));
    const auto [distance, cell] = heap.top();
    heap.pop();
    if (distance > distances[cell]) continue;
    for (unsigned moves = grid_->moves[cell]; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const uint32_t next = Neighbour(cell, direction);
      relax(next, direction, distance + step_cost(direction, next));
    }
  }

  // Of the equally short ways in, takes the one that goes on straight, or else the first.
  return WalkBack(from, to, [&](uint32_t cell, int last) {
    for (const int direction : {cell == goal ? 0 : last, 0, 1, 2, 3, 4, 5, 6, 7}) {
      if ((grid_->moves[cell] >> (direction ^ 1) & 1) == 0) continue;
      const uint32_t before = Neighbour(cell, direction ^ 1);
      if (parents_[before] != 0 && distances[before] < distances[cell] &&
          distances[before] + step_cost(direction, cell) == distances[cell]) {
        return direction;
      }
    }
    return parents_[cell] - 1;  // A cost so small that it was lost in the sum.
  });
}

absl::StatusOr<Waypoints> DenseSearch::Dijkstra(Point from, Point to) {
  if (index_.legend.costs == nullptr) {
    const Metric<Narrow> metric(index_.model);
    return Dijkstra(from, to, exact_distances_, [&](int direction, uint32_t) {
      return metric.straight + (direction < kFirstDiagonal ? 0 : metric.slant);
    });
  }
  const std::vector<double>& costs = *index_.legend.costs;
  const double diagonal = Metric<Narrow>::IsWhole(index_.model) ? 1 : std::numbers::sqrt2;
  return Dijkstra(from, to, terrain_distances_, [&](int direction, uint32_t cell) {
    return (direction < kFirstDiagonal ? 1 : diagonal) * costs[cell];
  });
}

namespace {

class DenseSearcher : public Searcher {
  class Own : public Search {
   public:
    Own(const IndexData& index, Method method, int64_t max_bytes)
        : index_(index), method_(method), search_(index, max_bytes) {}
    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      Way way;
      GR_ASSIGN(way.waypoints, method_ == Method::kBfs ? search_.BreadthFirst(from, to)
                                                       : search_.Dijkstra(from, to));
      const bool whole = Metric<Narrow>::IsWhole(index_.model);
      for (size_t i = 1; i < way.waypoints.size(); ++i) {
        const Leg leg(way.waypoints[i - 1], way.waypoints[i]);
        const bool longer = leg.is_diagonal() && !whole;
        if (index_.legend.costs == nullptr) {
          (longer ? way.length.roots : way.length.ones) += leg.steps;
          continue;
        }
        for (int32_t t = 1; t <= leg.steps; ++t) {
          way.length.weighted += (longer ? std::numbers::sqrt2 : 1) *
                                 (*index_.legend.costs)[CellNumber(index_.bounds, leg.At(t))];
        }
      }
      if (with_waypoints && way.waypoints.size() > 3 && !index_.legend.has_terrain()) {
        GR_ASSIGN(const ObstacleTree* tree, index_.Derived<ObstacleTree>());
        GR_TRY(tree->Straighten(way.waypoints));
      }
      return way;
    }
    int64_t work() const override { return 0; }

   private:
    const IndexData& index_;
    const Method method_;
    DenseSearch search_;
  };

 public:
  DenseSearcher(const IndexData& index, Method method, int64_t max_bytes)
      : index_(index), method_(method), max_bytes_(max_bytes) {}
  std::unique_ptr<Search> NewSearch() const override {
    return std::make_unique<Own>(index_, method_, max_bytes_);
  }
  absl::StatusOr<std::unique_ptr<const Distances>> Flood(std::span<const Point>, Direction,
                                                         double) const override {
    return absl::UnimplementedError("this method has no fields");
  }
  double FloodWork() const override { return INFINITY; }
  absl::Status Expect(double, Point, int) override { return absl::OkStatus(); }

 private:
  const IndexData& index_;
  const Method method_;
  const int64_t max_bytes_;
};

}  // namespace

std::unique_ptr<Searcher> MakeDenseSearcher(const IndexData& index, Method method,
                                            int64_t max_bytes) {
  return std::make_unique<DenseSearcher>(index, method, max_bytes);
}

}  // namespace gridreach
