// Boost.Graph on the dense grid. Its graph is a compressed sparse row one, made beforehand.

// clang-format off
#include <boost/pending/disjoint_sets.hpp>  // In Boost 1.74, it must come first.
// clang-format on
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <memory>

#include "peers/peers.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, uint32_t, uint32_t>;

std::shared_ptr<const Graph> GraphOf(const Map& map) {
  const std::vector<uint8_t> free = FreeCells(map);
  const Rect& bounds = map.bounds();
  const auto is_free = [&](int32_t x, int32_t y) {
    return bounds.Contains(Point{x, y}) && free[y * bounds.width() + x] != 0;
  };
  std::vector<std::pair<uint32_t, uint32_t>> ends;
  for (int32_t cell = 0; cell < std::ssize(free); ++cell) {
    const auto [y, x] = std::div(cell, bounds.x2 + 1);
    for (const auto [dx, dy] : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      if (is_free(x, y) && is_free(x + dx, y + dy)) {
        ends.emplace_back(cell, cell + dy * bounds.width() + dx);
      }
    }
  }
  return std::make_shared<const Graph>(boost::edges_are_sorted, ends.begin(), ends.end(),
                                       free.size());
}

}  // namespace

RegionCounter BoostBfs(const Map& map) {
  return [graph = GraphOf(map), free = FreeCells(map)] {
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

}  // namespace gridreach::bench
