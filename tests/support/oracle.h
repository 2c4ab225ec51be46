// The slow, obvious answers, cell by cell. It shares no code with the engine.

#pragma once

#include <set>
#include <vector>

#include "support/testing.h"

namespace gridreach {

// Row by row.
std::vector<Point> CellsOf(const Rect& rect);
// Those of each in turn.
std::vector<Point> CellsOfAll(std::span<const Rect> rects);

class Oracle {
 public:
  explicit Oracle(const Map& map, const Model& model = {});

  bool IsUsable(Point cell) const { return bounds_.Contains(cell) && usable_[NumberOf(cell)]; }
  bool CanStep(Point from, Point to) const;
  double CostOf(Point from, Point to) const;

  // Whether the one leg between two cells is clear, by trying every cell near it.
  bool Sees(Point from, Point to) const;

  // By flood fill. Regions are numbered in the order of their first cells; -1 is none.
  int RegionOf(Point cell) const { return IsUsable(cell) ? regions_[NumberOf(cell)] : -1; }
  Outcome ReachOnFoot(Point from, Point to) const;
  // These and the distances follow links.
  bool Leads(int from_region, int to_region) const;
  Outcome Reach(Point from, Point to) const;
  // Each link that the mover fits, once for each way that it can be taken.
  const std::vector<Link>& hops() const { return hops_; }

  // By Dijkstra's algorithm. Infinite if there is no path.
  double Distance(Point from, Point to) const;

  // The same for every cell, row by row, from the nearest source or, going inward, to it.
  std::vector<double> Distances(const std::vector<Point>& sources,
                                Direction direction = Direction::kOutward) const;

  // What the path's links cost. Infinite unless it could take each where it says.
  double CostOfLinks(const Path& path) const;
  // Whether `path` is a shortest one, by walking it step by step.
  testing::AssertionResult IsShortest(const Path& path, Point from, Point to) const;
  // Whether a field's path for `cell` is a shortest one between that and a cell of `source`, and
  // has this length.
  testing::AssertionResult IsFieldPath(const Path& path, const Rect& source, Point cell,
                                       Direction direction, double length) const;

 private:
  size_t NumberOf(Point cell) const {
    return (cell.y - bounds_.y1) * bounds_.width() + cell.x - bounds_.x1;
  }
  void FillRegions();
  void FollowLinks(const Map& map);
  std::vector<double> DistancesAtAnyAngle(const std::vector<Point>& sources,
                                          Direction direction) const;
  // These add what they walk to `length`.
  testing::AssertionResult CheckLegs(std::span<const Point> walk, double& length) const;
  testing::AssertionResult CheckSteps(const Path& path, double& length) const;

  Rect bounds_;
  Model model_;
  std::vector<double> costs_;
  std::vector<bool> usable_;
  std::vector<int> regions_;
  std::vector<Link> hops_;
  std::set<std::pair<int, int>> leads_;
};

}  // namespace gridreach
