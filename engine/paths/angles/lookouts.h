// How the ends of a path join the corners.
//
// A funnel runs from an end to each of its exits. Every path out starts along it, and leaves from
// its apex or from a post of one of its chains. Each of those is a *lookout*, with the wedge of
// slopes that it alone serves.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "map/waypoints.h"
#include "paths/angles/corners.h"

namespace gridreach {

// A point of a path, and how it was reached.
struct Bend {
  static constexpr uint32_t kFirst = UINT32_MAX;

  Point at;
  double length = 0;
  uint32_t before = kFirst;  // Its place among the same bends.
};

struct Lookout {
  Point at;
  double length;
  uint32_t bend;
  Wedge wedge;
  NodeId node;  // The exit.
  bool down;

  // Whether the leg is clear to here from `eye`, which looks at the same node through `seen`.
  bool IsSeenFrom(const Geometry& geometry, Point eye, const Wedge& seen, bool eye_looks_down,
                  int32_t row) const {
    if (eye.y == row && at.y == row) return true;
    return eye_looks_down != down && !geometry.IsTooFar(eye.y, at.y, eye_looks_down) &&
           (eye.y == row || seen.Holds(geometry.SlopeOf(eye, at))) &&
           (at.y == row || wedge.Holds(geometry.SlopeOf(at, eye)));
  }
};

// Scratch space, which holds its last answers.
class Lookouts {
 public:
  // Those of an end.
  void SetFor(const Corners& map, const Place& place);
  // Those of the funnel from `start` along `course`, whose exits are not set.
  void SetAlong(const Corners& map, Point start, const Course& course);

  std::span<const Lookout> all() const { return lookouts_; }
  std::span<const Bend> bends() const { return bends_; }

  // The shortest way between two places that does not leave their branch.
  std::span<const Post> Within(const Corners& map, const Place& from, const Place& to);

 private:
  void Pull(const Corners& map, Point start, const Course& course);
  void AddFunnel(const Geometry& geometry, NodeId node, bool down);
  uint32_t AddBend(const Geometry& geometry, Point at, uint32_t before);

  Funnel funnel_;
  std::vector<Bend> bends_;
  std::vector<Lookout> lookouts_;
};

double LengthOf(const Geometry& geometry, std::span<const Post> way);

// Goes on to `to` in one leg. A waypoint that is then no turn is dropped.
void AddSlantingLeg(const Geometry& geometry, Waypoints& path, Point to);
// Goes on to one of `bends`, and back from there to their first.
void AddWayBack(const Geometry& geometry, Waypoints& path, std::span<const Bend> bends,
                uint32_t bend);

}  // namespace gridreach
