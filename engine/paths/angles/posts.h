// The posts along any course through a core.
//
// Pull one string from the left end of a span's first door to the left end of its last, and one on
// the right. Every taut string through the span lies between those two, so the posts that neither
// touches can be left out. That leaves very few, even along a coast. Each tube of the core has such
// a list, so a course takes O(log n) of them.

#pragma once

#include <span>
#include <vector>

#include "paths/angles/funnel.h"
#include "paths/graph/core.h"

namespace gridreach {

// Scratch space.
class PostThinner {
 public:
  explicit PostThinner(const Geometry& geometry) : geometry_(geometry) {}

  // `posts` start and end with both posts of a door, and those stay.
  void Thin(std::vector<Post>& posts);
  // The string on one side of those posts. Its tags are their places.
  std::span<const Post> String(std::span<const Post> posts, bool right);

 private:
  const Geometry& geometry_;
  Funnel funnel_;
  std::vector<uint8_t> touched_;
};

class PostTree {
 public:
  // O(rows). The core is under Diagonal::kClear.
  static absl::StatusOr<PostTree> Build(const Core& core, Geometry geometry);

  const Geometry& geometry() const { return geometry_; }

  // Calls visit(post), in order.
  template <typename Visit>
  void ForEachPost(const Core& core, RowSpan span, const Visit& visit) const {
    while (span.from != span.to) {
      const Core::Hop hop = core.FirstHop(span);
      if (hop.down == nullptr) {
        AcrossDoor(core.rows[span.from].row, core.rows[hop.span.to].row, visit);
      } else if (const std::span<const Post> list = ListOf(hop.down - core.tubes.data());
                 span.from < span.to) {
        for (const Post& post : list) visit(post);
      } else {
        for (auto post = list.rbegin(); post != list.rend(); ++post) visit(*post);
      }
      span.from = hop.span.to;
    }
  }

  // The ends of a course are in rooms, so nothing stands between them and its spans.
  template <typename Visit>
  void ForEachPost(const Core& core, const Course& course, const Visit& visit) const {
    for (const RowSpan span : course.spans) ForEachPost(core, span, visit);
  }

 private:
  struct List {
    uint32_t first = 0;
    uint32_t count = 0;
  };

  template <typename Visit>
  void AcrossDoor(const Row& from, const Row& to, const Visit& visit) const {
    for (const int32_t y : {geometry_.Row(from.y), geometry_.Row(to.y)}) {
      visit(Post{{std::max(from.x1, to.x1), y}, 0});
      visit(Post{{std::min(from.x2, to.x2), y}, 1});
    }
  }

  std::span<const Post> ListOf(size_t tube) const {
    return std::span(posts_).subspan(lists_[tube].first, lists_[tube].count);
  }

  Geometry geometry_;
  std::vector<List> lists_;  // By tube.
  std::vector<Post> posts_;
};

}  // namespace gridreach
