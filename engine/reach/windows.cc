// The obstacles in a window of an index.

#include "base/progress.h"
#include "map/bitmap.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// The rectangles of `obstacles`, for a mover with a size.
struct UngrownTree {
  BoxTree tree;

  static absl::StatusOr<UngrownTree> Build(const IndexData& index) {
    return UngrownTree{BoxTree::Of(index.obstacles.AsRects())};
  }
};

template <typename Tree>
absl::Status AddPartsIn(const IndexData& index, const Obstacles& obstacles, const Rect& window,
                        std::vector<Rect>& found) {
  const Rect inside = window.Intersection(index.bounds);
  if (inside.empty()) return absl::OkStatus();
  if (const Bitmap* bitmap = obstacles.bitmap()) {
    const std::vector<Rect> outline = bitmap->Outline(inside);
    found.insert(found.end(), outline.begin(), outline.end());
    return absl::OkStatus();
  }
  GR_ASSIGN(const Tree* derived, index.Derived<Tree>());
  derived->tree.ForEachIn(
      inside, [&](const Rect& box, uint32_t) { found.push_back(box.Intersection(inside)); });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<SolidTree> SolidTree::Build(const IndexData& index) {
  const Stage stage("obstacle tree");
  SolidTree solid = {BoxTree::Of(index.solid.AsRects())};
  stage.End(index.solid.size(), "obstacles");
  return solid;
}

absl::Status IndexData::SolidIn(const Rect& window, std::vector<Rect>& found) const {
  return AddPartsIn<SolidTree>(*this, solid, window, found);
}

absl::Status IndexData::ObstaclesIn(const Rect& window, std::vector<Rect>& found) const {
  if (has_point_mover()) return SolidIn(window, found);
  return AddPartsIn<UngrownTree>(*this, obstacles, window, found);
}

}  // namespace gridreach
