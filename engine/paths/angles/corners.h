// The corners of a map, and what can be seen from where.
//
// A shortest path is a taut string. Where it goes through a whole edge of the core, it turns only
// at the posts that the edge keeps when it is thinned: the edge's *corners*.
//
//      eye *                  To *look*, a wedge of slopes goes through an edge, and each post
//         / \                 narrows it. The last to narrow each side is a *tangent*: a path
//     ###L   \                from the eye through this edge can turn there, and nowhere else in
//     ####\   R###            it. At a node, the wedge is shared among the edges that go on.
//     ###  \   \##

#pragma once

#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "paths/angles/posts.h"

namespace gridreach {

using CornerId = uint32_t;
inline constexpr CornerId kNoCorner = Post::kNoTag;

// A wedge that has come to a node, and the last tangent on each of its sides.
struct Beam {
  Wedge wedge;
  NodeId node = 0;
  CornerId left = kNoCorner;
  CornerId right = kNoCorner;
};

// Immutable.
class Corners {
 public:
  // The core is under Diagonal::kClear.
  static absl::StatusOr<Corners> Build(Core core, Geometry geometry = {});

  const Core& core() const { return core_; }
  const PostTree& posts() const { return tree_; }
  const Geometry& geometry() const { return tree_.geometry(); }
  // Where a core wraps, a node of its first row stands for its copy too.
  NodeId OriginalOf(NodeId node) const { return node < first_copy_ ? node : node - first_copy_; }
  size_t size() const { return points_.size(); }
  Point At(CornerId corner) const { return points_[corner]; }
  int32_t RowOf(NodeId node) const { return nodes_[node].y; }

  // From left to right.
  std::span<const CornerId> OnRowOf(NodeId node) const {
    return std::span(row_corners_)
        .subspan(nodes_[node].first_corner,
                 nodes_[node + 1].first_corner - nodes_[node].first_corner);
  }
  // Calls visit(corner) for the nearest of those on each side of column `x`.
  template <typename Visit>
  void ForEachBeside(NodeId node, int32_t x, const Visit& visit) const {
    const std::span<const CornerId> row = OnRowOf(node);
    const auto next = std::ranges::partition_point(row, [&](CornerId c) { return At(c).x < x; });
    if (next != row.begin()) visit(next[-1]);
    if (next != row.end()) visit(*next);
  }
  // The same for the neighbours of a corner, if it is on the row of a node.
  template <typename Visit>
  void ForEachBeside(CornerId corner, const Visit& visit) const {
    for (const CornerId other : {corners_[corner].left, corners_[corner].right}) {
      if (other != kNoCorner) visit(other);
    }
  }

 private:
  friend class Looker;

  struct Corner {
    ChainId edge;
    uint32_t post;
    // Where the string on its side comes from. No path through the edge comes to it more steeply.
    Point above;
    CornerId left = kNoCorner;
    CornerId right = kNoCorner;
  };
  // An edge, as one of its nodes sees it.
  struct Mouth {
    Run door;
    uint32_t first_post;  // From the top.
    uint32_t last_post;
    NodeId other;
    int32_t rows;  // From one node to the other.
    Run open;      // The columns between all the left posts and all the right ones.
  };
  struct NodeRow {
    int32_t y;
    uint32_t first_down;  // Each list ends where the next node's starts.
    uint32_t first_up;
    uint32_t first_corner;
  };

  void AddEdge(ChainId edge, std::vector<Post>& posts, PostThinner& thinner);
  void AddNode(NodeId node);

  Core core_;
  PostTree tree_;
  NodeId first_copy_ = kNoId;
  std::vector<Post> edge_posts_;  // Their tags are corners, if they are any.
  std::vector<Corner> corners_;
  std::vector<Point> points_;
  std::vector<Mouth> mouths_down_;  // By edge.
  std::vector<Mouth> mouths_up_;
  std::vector<NodeRow> nodes_;
  std::vector<CornerId> row_corners_;
};

}  // namespace gridreach
