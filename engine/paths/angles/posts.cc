#include "paths/angles/posts.h"

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {

std::span<const Post> PostThinner::String(std::span<const Post> posts, bool right) {
  const auto numbered = [&](size_t i) {
    return Post{posts[i].at, posts[i].is_right, static_cast<uint32_t>(i)};
  };
  funnel_.Start(geometry_, numbered(right ? 1 : 0));
  for (size_t i = 2; i < posts.size(); ++i) funnel_.Pass(numbered(i));
  funnel_.EndAt(numbered(posts.size() - (right ? 1 : 2)));
  return funnel_.way();
}

void PostThinner::Thin(std::vector<Post>& posts) {
  if (posts.size() <= 4) return;
  touched_.assign(posts.size(), 0);
  for (const bool right : {false, true}) {
    for (const Post& post : String(posts, right)) touched_[post.tag] = 1;
  }
  size_t kept = 2;
  for (size_t i = 2; i < posts.size(); ++i) {
    if (touched_[i] != 0 || i + 2 >= posts.size()) posts[kept++] = posts[i];
  }
  posts.resize(kept);
}

// The lists are made in the order of Core's tubes: each leaf, and then the subtrees that it
// completes.
absl::StatusOr<PostTree> PostTree::Build(const Core& core, Geometry geometry) {
  PostTree tree;
  tree.geometry_ = std::move(geometry);
  tree.lists_.resize(core.tubes.size());
  PostThinner thinner(tree.geometry_);
  std::vector<Post> posts;
  const auto add = [&](const Post& post) { posts.push_back(post); };
  const auto keep_for = [&](size_t tube) {
    thinner.Thin(posts);
    tree.lists_[tube] = {static_cast<uint32_t>(tree.posts_.size()),
                         static_cast<uint32_t>(posts.size())};
    tree.posts_.insert(tree.posts_.end(), posts.begin(), posts.end());
    posts.clear();
  };
  Pacer pacer("corners", 1 << 14);
  for (size_t id = 0; id + 1 < core.chains.size(); ++id) {
    const Chain& chain = core.chains[id];
    const size_t leaves = (core.chains[id + 1].first_tube - chain.first_tube) / 2;
    for (size_t leaf = 0, row = chain.first; leaf < leaves; ++leaf) {
      for (uint32_t step = 0; step < Core::kStride; ++step, ++row)
        tree.AcrossDoor(core.rows[row].row, core.rows[row + 1].row, add);
      keep_for(chain.first_tube + 2 * leaf);
      for (size_t half = 1; (leaf & half) != 0; half *= 2) {
        const size_t middle = chain.first_tube + 2 * (leaf + 1 - half) - 1;
        for (const size_t part : {middle - half, middle + half})
          std::ranges::for_each(tree.ListOf(part), add);
        keep_for(middle);
      }
      GR_TRY(pacer.Add(1));
      if (tree.posts_.size() > Post::kNoTag) return OverLimit("the map has too many corners");
    }
  }
  return tree;
}

}  // namespace gridreach
