#pragma once

#include <cstdint>
#include <vector>

#include "paths/waypoints.h"
#include "reach/index_data.h"
#include "spatial/box_tree.h"

namespace gridreach {

// Tests legs against a map's obstacles, at a cost that follows the obstacles near them.
class ObstacleTree {
 public:
  static absl::StatusOr<ObstacleTree> Build(const IndexData& index);

  // Whether the mover can take every step.
  bool IsClear(const Leg& leg) const;
  bool IsClear(const Waypoints& path) const;

  // Appends the numbers of the obstacles within `margin` cells of the leg.
  void FindNear(const Leg& leg, int32_t margin, std::vector<uint32_t>& found) const;
  const Rect& obstacle(uint32_t number) const { return tree_.boxes()[number]; }

  // Removes turns where that leaves the path clear and as long as it was.
  absl::Status Straighten(Waypoints& path) const;

 private:
  ObstacleTree(BoxTree tree, Diagonal diagonal) : tree_(std::move(tree)), diagonal_(diagonal) {}

  BoxTree tree_;
  Diagonal diagonal_;
};

}  // namespace gridreach
