// Pulls a string taut between posts, by the funnel algorithm.
//
//        start                The string must pass to the right of each left post, L, and to the
//          \                  left of each right one, R. Up to the *apex* it is the same for every
//          L \  <- apex       end. From there, a chain on each side holds the posts that it could
//            |  \             still turn at. A new post takes the place of those on its own side
//            L    \           that it hides, and moves the apex along the other chain if it
//           /      R          reaches across that.
//          L         `-R
//
// Posts come row by row. Where the way turns round, two of them on one row force the string along
// that row, so slopes need no sign for up and down.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "paths/angles/geometry.h"

namespace gridreach {

// One end of a door, on one of the door's two rows.
struct Post {
  static constexpr uint32_t kNoTag = UINT32_MAX >> 1;

  Point at;
  uint32_t is_right : 1 = 0;
  uint32_t tag : 31 = kNoTag;  // For its owner.
};

// Whether `a` leaves a path less room than `b` does, as a limit on its right or else on its left.
template <bool kRight, typename T>
[[gnu::always_inline]] inline bool IsTighter(T a, T b) {
  return kRight ? a < b : b < a;
}

class Funnel {
 public:
  void Start(const Geometry& geometry, const Post& start) {
    geometry_ = &geometry;
    way_.assign(1, start);
    for (Chain& chain : chains_) {
      chain.posts.clear();
      chain.first = 0;
    }
  }

  void Pass(const Post& post) {
    if (geometry_->IsPole(post.at)) return;
    post.is_right != 0 ? Add<true>(post) : Add<false>(post);
  }

  // Ends the string, on the row of the last posts or beyond it.
  void EndAt(const Post& end) {
    Add<false>(end);
    Add<true>(end);
    if (apex().at != end.at) way_.push_back(end);
  }

  // From the start to the apex.
  std::span<const Post> way() const { return way_; }
  const Post& apex() const { return way_.back(); }
  // From just past the apex to the last post on that side. Both are empty if the apex is on the
  // last row.
  std::span<const Post> chain(bool right) const {
    return std::span(chains_[right].posts).subspan(chains_[right].first);
  }

 private:
  struct Chain {
    std::vector<Post> posts;
    size_t first = 0;  // Those before it have joined the way.

    size_t size() const { return posts.size() - first; }
  };

  template <bool kRight>
  [[gnu::always_inline]] void Add(const Post& post) {
    Chain& own = chains_[kRight];
    const Point at = post.at;
    const Point last = own.size() == 0 ? apex().at : own.posts.back().at;
    if (last.y == at.y && !IsTighter<kRight>(at.x, last.x)) return;
    for (; own.size() > 0; own.posts.pop_back()) {
      const Point before = own.size() == 1 ? apex().at : own.posts.end()[-2].at;
      if (IsTighter<kRight>(geometry_->SlopeOf(before, own.posts.back().at),
                            geometry_->SlopeOf(before, at))) {
        return own.posts.push_back(post);
      }
    }
    for (Chain& other = chains_[!kRight]; other.size() > 0; ++other.first) {
      const Post& next = other.posts[other.first];
      if (!IsTighter<kRight>(geometry_->SlopeOf(apex().at, at),
                             geometry_->SlopeOf(apex().at, next.at)))
        break;
      way_.push_back(next);
    }
    if (apex().at.y != at.y) {
      own.posts.push_back(post);
    } else if (IsTighter<kRight>(at.x, apex().at.x)) {
      way_.push_back(post);
    }
  }

  const Geometry* geometry_ = nullptr;
  std::vector<Post> way_;
  std::array<Chain, 2> chains_;  // Left, then right.
};

}  // namespace gridreach
