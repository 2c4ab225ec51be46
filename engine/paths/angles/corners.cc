#include "paths/angles/corners.h"

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {

absl::StatusOr<Corners> Corners::Build(Core core, Geometry geometry) {
  Corners all;
  GR_ASSIGN(all.tree_, PostTree::Build(core, std::move(geometry)));
  all.core_ = std::move(core);
  const auto is_copy = [&](const Node& node) {
    return all.geometry().Row(node.row.y) != node.row.y;
  };
  const std::span<const Node> nodes = all.core_.nodes.first(all.core_.node_count());
  all.first_copy_ = static_cast<NodeId>(std::ranges::find_if(nodes, is_copy) - nodes.begin());
  all.mouths_down_.reserve(all.core_.edges.size());
  all.mouths_up_.reserve(all.core_.edges.size());
  std::vector<Post> posts;
  PostThinner thinner(all.geometry());
  Pacer pacer("corners", 1 << 14);
  for (ChainId edge = 0; edge < all.core_.edges.size(); ++edge) {
    all.AddEdge(edge, posts, thinner);
    GR_TRY(pacer.Add(1));
    if (all.edge_posts_.size() >= kNoCorner) return OverLimit("the map has too many corners");
  }
  for (NodeId node = 0; node <= all.core_.node_count(); ++node) all.AddNode(node);
  return all;
}

void Corners::AddEdge(ChainId edge, std::vector<Post>& posts, PostThinner& thinner) {
  const RowSpan rows = {core_.chains[edge].first, core_.chains[edge + 1].first - 1};
  posts.clear();
  tree_.ForEachPost(core_, rows, [&](const Post& post) { posts.push_back(post); });
  thinner.Thin(posts);

  const auto first = static_cast<uint32_t>(edge_posts_.size());
  const auto last = static_cast<uint32_t>(first + posts.size() - 1);
  mouths_down_.push_back(
      {{posts[0].at.x, posts[1].at.x}, first, last, OriginalOf(core_.edges[edge].lower)});
  Mouth& mouth = mouths_down_.back();
  mouth.rows = posts.back().at.y - posts.front().at.y;
  mouth.open = mouth.door;
  for (const Post& post : posts) {
    if (post.is_right == 0) mouth.open.x1 = std::max(mouth.open.x1, post.at.x);
    if (post.is_right != 0) mouth.open.x2 = std::min(mouth.open.x2, post.at.x);
  }
  for (uint32_t i = 0; i < posts.size(); ++i) {
    Post& post = edge_posts_.emplace_back(posts[i]);
    // Where a door's end is the end of the node's row too, the wall goes straight on or turns away.
    const Row& row = core_.rows[i < 2 ? rows.from : rows.to].row;
    const bool is_right = post.is_right != 0;
    const bool ends_row = post.at == Point{is_right ? row.x2 : row.x1, geometry().Row(row.y)};
    if (geometry().IsPole(post.at) || (ends_row && !geometry().Bulges(post.at, is_right))) continue;
    post.tag = static_cast<CornerId>(corners_.size());
    const Point along_wall = {post.at.x, geometry().RowBefore(post.at.y)};
    corners_.push_back({edge, first + i, ends_row ? along_wall : post.at});
    points_.push_back(post.at);
  }
  for (const bool right : {false, true}) {
    const std::span<const Post> string = thinner.String(posts, right);
    for (size_t i = 1; i < string.size(); ++i) {
      const Post& post = edge_posts_[first + string[i].tag];
      if (post.tag != kNoCorner && (post.is_right != 0) == right &&
          !geometry().IsPole(string[i - 1].at))
        corners_[post.tag].above = string[i - 1].at;
    }
  }
}

// One more than the last node ends the lists.
void Corners::AddNode(NodeId id) {
  const Node& node = core_.nodes[id];
  const size_t first = row_corners_.size();
  nodes_.push_back({node.row.y, node.first_down, static_cast<uint32_t>(mouths_up_.size()),
                    static_cast<uint32_t>(first)});
  if (id >= first_copy_) return;
  const size_t copy = size_t{first_copy_} + id;
  const Node* const from_above = copy < core_.node_count() ? &core_.nodes[copy] : &node;
  const auto add_door = [&](uint32_t left_post) {
    for (const uint32_t post : {left_post, left_post + 1}) {
      if (edge_posts_[post].tag != kNoCorner)
        row_corners_.push_back(CornerId{edge_posts_[post].tag});
    }
  };
  for (ChainId edge = node.first_down; edge < core_.nodes[id + 1].first_down; ++edge)
    add_door(mouths_down_[edge].first_post);
  for (uint32_t i = from_above[0].first_up; i < from_above[1].first_up; ++i) {
    Mouth mouth = mouths_down_[core_.edges_up[i]];
    mouth.door = {edge_posts_[mouth.last_post - 1].at.x, edge_posts_[mouth.last_post].at.x};
    mouth.other = core_.edges[core_.edges_up[i]].upper;
    mouths_up_.push_back(mouth);
    add_door(mouth.last_post - 1);
  }
  const std::span<CornerId> row = std::span(row_corners_).subspan(first);
  std::ranges::sort(row, {}, [&](CornerId corner) { return std::pair(At(corner).x, corner); });
  for (size_t i = 1; i < row.size(); ++i) {
    corners_[row[i]].left = row[i - 1];
    corners_[row[i - 1]].right = row[i];
  }
}

}  // namespace gridreach
