// Boost.Graph on the dense grid. Its graph is a compressed sparse row one, made beforehand.

// clang-format off
#include <boost/pending/disjoint_sets.hpp>  // In Boost 1.74, it must come first.
// clang-format on
#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <memory>
#include <numbers>

#include "peers/peers.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

struct Step {
  double length;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, uint32_t, uint32_t>;

std::shared_ptr<const Graph> GraphOf(const Map& map, bool diagonals) {
  const std::vector<uint8_t> free = FreeCells(map);
  const Rect& bounds = map.bounds();
  const auto is_free = [&](int32_t x, int32_t y) {
    return bounds.Contains(Point{x, y}) && free[y * bounds.width() + x] != 0;
  };
  std::vector<std::pair<uint32_t, uint32_t>> ends;
  std::vector<Step> steps;
  for (int32_t cell = 0; cell < std::ssize(free); ++cell) {
    const auto [y, x] = std::div(cell, bounds.x2 + 1);
    for (const auto [dx, dy] :
         {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      if ((diagonals || dx * dy == 0) && is_free(x, y) && is_free(x + dx, y + dy) &&
          is_free(x + dx, y) && is_free(x, y + dy)) {
        ends.emplace_back(cell, cell + dy * bounds.width() + dx);
        steps.push_back({dx * dy == 0 ? 1 : std::numbers::sqrt2});
      }
    }
  }
  return std::make_shared<const Graph>(boost::edges_are_sorted, ends.begin(), ends.end(),
                                       steps.begin(), free.size());
}

struct Arrived {};

struct StopAtGoal : boost::default_astar_visitor {
  uint32_t goal;

  void examine_vertex(uint32_t cell, const Graph&) const {
    if (cell == goal) throw Arrived{};  // The way that Boost's manual gives.
  }
};

}  // namespace

RegionCounter BoostBfs(const Map& map) {
  return [graph = GraphOf(map, false), free = FreeCells(map)] {
    std::vector<boost::default_color_type> colours(free.size(), boost::white_color);
    boost::queue<uint32_t> queue;
    int64_t regions = 0;
    for (uint32_t cell = 0; cell < free.size(); ++cell) {
      if (free[cell] == 0 || colours[cell] != boost::white_color) continue;
      boost::breadth_first_visit(*graph, cell, queue, boost::default_bfs_visitor(), colours.data());
      ++regions;
    }
    return regions;
  };
}

std::function<double(const Query&)> BoostAStar(const Map& map) {
  const int32_t width = map.bounds().x2 + 1;
  const size_t cells = map.bounds().area();
  return [graph = GraphOf(map, true), width, distances = std::vector<double>(cells),
          ranks = std::vector<double>(cells), parents = std::vector<uint32_t>(cells),
          colours = std::vector<boost::default_color_type>(cells)](const Query& query) mutable {
    const auto octile = [&](uint32_t cell) {
      const int32_t dx = std::abs(static_cast<int32_t>(cell) % width - query.to.x);
      const int32_t dy = std::abs(static_cast<int32_t>(cell) / width - query.to.y);
      return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
    };
    const uint32_t goal = query.to.y * width + query.to.x;
    try {
      boost::astar_search(*graph, query.from.y * width + query.from.x, octile,
                          boost::weight_map(boost::get(&Step::length, *graph))
                              .distance_map(distances.data())
                              .rank_map(ranks.data())
                              .predecessor_map(parents.data())
                              .color_map(colours.data())
                              .visitor(StopAtGoal{{}, goal}));
    } catch (const Arrived&) {
      return distances[goal];
    }
    return std::numeric_limits<double>::infinity();
  };
}

}  // namespace gridreach::bench
