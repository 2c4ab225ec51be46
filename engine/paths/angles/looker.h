// Looking, as corners.h describes it. Each call tells a *seer* what it finds:
//
//   void Tangent(CornerId corner);
//   bool Reaches(const Beam& beam, bool down);  // False ends that beam.

#pragma once

#include <algorithm>
#include <vector>

#include "paths/angles/corners.h"

namespace gridreach {

// Scratch space for one thread.
class Looker {
 public:
  // Goes on from a node, where `eye` is on its row or sees all of the beam.
  template <typename Seer>
  void Look(const Corners& map, Point eye, const Beam& beam, bool down, Seer& seer) {
    down ? Spread<true>(map, eye, beam, seer) : Spread<false>(map, eye, beam, seer);
  }

  // Wherever a path from `before` could turn to at the corner.
  template <typename Seer>
  void LookRound(const Corners& map, CornerId corner, Point before, Seer& seer) {
    const int32_t y = map.At(corner).y;
    if (map.geometry().MayGo(before.y, y, true)) LookFrom<true>(map, corner, before, seer);
    if (map.geometry().MayGo(before.y, y, false)) LookFrom<false>(map, corner, before, seer);
    map.ForEachBeside(corner, [&](CornerId other) { seer.Tangent(other); });
  }

  // Wherever any path that comes down the corner's edge could, and to its right along its row. So
  // between them, the corners find each link once.
  template <typename Seer>
  void LookDown(const Corners& map, CornerId corner, Seer& seer) {
    LookFrom<true>(map, corner, map.corners_[corner].above, seer);
    if (map.corners_[corner].right != kNoCorner) seer.Tangent(map.corners_[corner].right);
  }

  // In the unit of paths/work.h, for all calls so far.
  int64_t work() const { return edges_; }

 private:
  template <bool kDown, typename Seer>
  void LookFrom(const Corners& map, CornerId corner, Point before, Seer& seer) {
    const Corners::Corner& own = map.corners_[corner];
    const Post& post = map.edge_posts_[own.post];
    const Corners::Mouth& edge = map.mouths_down_[own.edge];
    Beam beam = {.node = kDown ? edge.other : map.core_.edges[own.edge].upper};
    if (before.y != post.at.y) {
      (post.is_right != 0 ? beam.wedge.left : beam.wedge.right) =
          map.geometry().Onward(before, post.at);
    }
    const uint32_t count = kDown ? edge.last_post - own.post : own.post - edge.first_post;
    if (count == 0 ||
        Narrow<kDown>(map.geometry(), post.at, &post + (kDown ? 1 : -1), count, beam, seer)) {
      Spread<kDown>(map, post.at, beam, seer);
    }
  }

  // Takes the beam past `count` posts. Returns false if none of it gets through.
  template <bool kDown, typename Seer>
  [[gnu::always_inline]] bool Narrow(const Geometry& geometry, Point eye, const Post* posts,
                                     uint32_t count, Beam& beam, Seer& seer) {
    ++edges_;
    CornerId left = kNoCorner;
    CornerId right = kNoCorner;
    const auto only = [&](CornerId corner) {
      if (corner != kNoCorner) seer.Tangent(corner);
      return false;
    };
    Wedge wedge = beam.wedge;
    for (ptrdiff_t i = 0; i < count; ++i) {
      const Post& post = posts[kDown ? i : -i];
      if (post.at.y == eye.y) [[unlikely]] {
        if (post.is_right != 0 ? post.at.x < eye.x : post.at.x > eye.x) return only(post.tag);
        continue;
      }
      if (geometry.IsTooFar(eye.y, post.at.y, kDown)) return only(left) || only(right);
      const Slope slope = geometry.SlopeOf(eye, post.at);
      // Of posts in line, the last stands for the others. But antipodes cannot see each other along
      // any circle but one, so on the globe they need a tangent in common. The equator is that one.
      const bool keeps_ties = geometry.globe() && post.at.x != eye.x;
      if (post.is_right != 0) {
        if (wedge.right < slope) continue;
        if (slope < wedge.left) return only(left);
        if (keeps_ties && !(slope < wedge.right)) only(right);
        wedge.right = slope;
        beam.right = right = post.tag;
      } else {
        if (slope < wedge.left) continue;
        if (wedge.right < slope) return only(right);
        if (keeps_ties && !(wedge.left < slope)) only(left);
        wedge.left = slope;
        beam.left = left = post.tag;
      }
    }
    beam.wedge = wedge;
    only(left);
    only(right);
    return true;
  }

  // Whether all of the wedge goes through the edge that starts on row `y`, and touches no post.
  static bool IsClearOfWalls(const Corners& map, Point eye, int32_t y, const Wedge& wedge,
                             const Corners::Mouth& mouth, bool down) {
    if (y == eye.y) return false;
    if (const Geometry& geometry = map.geometry(); geometry.globe()) {
      const int32_t far = map.RowOf(mouth.other);
      return !geometry.IsTooFar(eye.y, far, down) && far != eye.y &&
             geometry.StaysBetween(eye, wedge, mouth.open.x1, mouth.open.x2, y, far);
    }
    const int32_t near = std::abs(y - eye.y);
    const int32_t far = near + mouth.rows;
    const int64_t left = mouth.open.x1 - eye.x;
    const int64_t right = mouth.open.x2 - eye.x;
    return Slope{left, left > 0 ? near : far} < wedge.left &&
           wedge.right < Slope{right, right < 0 ? near : far};
  }

  template <bool kDown, typename Seer>
  void Spread(const Corners& map, Point eye, const Beam& first, Seer& seer) {
    beams_.clear();
    beams_.push_back(first);
    while (!beams_.empty()) {
      Beam beam = beams_.back();
      beams_.pop_back();
      while (seer.Reaches(beam, kDown) && LeaveNode<kDown>(map, eye, beam, seer)) {
      }
    }
  }

  // Across open water a beam mostly goes whole to the next node: then it moves there, and this
  // returns true. Otherwise it is shared among the edges, and its parts wait in beams_.
  template <bool kDown, typename Seer>
  [[gnu::always_inline]] bool LeaveNode(const Corners& map, Point eye, Beam& beam, Seer& seer) {
    const Corners::Mouth* const mouths = (kDown ? map.mouths_down_ : map.mouths_up_).data();
    const auto first_mouth = kDown ? &Corners::NodeRow::first_down : &Corners::NodeRow::first_up;
    const int32_t y = map.nodes_[beam.node].y;
    const auto is_left_of_it = [&](const Corners::Mouth& mouth) {
      return y == eye.y ? mouth.door.x2 < eye.x
                        : map.geometry().SlopeOf(eye, {mouth.door.x2, y}) < beam.wedge.left;
    };
    const auto is_right_of_it = [&](const Corners::Mouth& mouth) {
      return y == eye.y ? mouth.door.x1 > eye.x
                        : beam.wedge.right < map.geometry().SlopeOf(eye, {mouth.door.x1, y});
    };
    const Corners::Mouth* const end = mouths + map.nodes_[beam.node + 1].*first_mouth;
    const Corners::Mouth* mouth =
        std::partition_point(mouths + map.nodes_[beam.node].*first_mouth, end, is_left_of_it);
    if (mouth != end && IsClearOfWalls(map, eye, y, beam.wedge, *mouth, kDown)) {
      ++edges_;
      beam.node = mouth->other;
      return true;
    }
    for (; mouth != end && !is_right_of_it(*mouth); ++mouth) {
      Beam part = beam;
      part.node = mouth->other;
      const Post* const posts = &map.edge_posts_[kDown ? mouth->first_post : mouth->last_post];
      if (Narrow<kDown>(map.geometry(), eye, posts, mouth->last_post - mouth->first_post + 1, part,
                        seer))
        beams_.push_back(part);
    }
    return false;
  }

  std::vector<Beam> beams_;
  int64_t edges_ = 0;
};

}  // namespace gridreach
