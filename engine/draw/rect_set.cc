#include "draw/rect_set.h"

#include <algorithm>
#include <mutex>
#include <optional>

namespace gridreach {

struct RectSet::LazyTree {
  std::mutex mutex;
  int scans = 0;
  std::optional<Tree> tree;
};

RectSet::RectSet(std::vector<Rect> rects)
    : rects_(std::move(rects)), lazy_(std::make_unique<LazyTree>()) {}
RectSet::RectSet(RectSet&&) noexcept = default;
RectSet& RectSet::operator=(RectSet&&) noexcept = default;
RectSet::~RectSet() = default;

const RectSet::Tree* RectSet::TreeIfWorthIt() const {
  constexpr int kScansATree = 16;  // Measured on a million scattered cells.
  const std::lock_guard lock(lazy_->mutex);
  if (!lazy_->tree) {
    if (rects_.empty() || ++lazy_->scans <= kScansATree) return nullptr;
    std::vector<uint32_t> places = SpatialOrder(rects_);
    std::vector<Rect> boxes(places.size());
    for (size_t i = 0; i < places.size(); ++i) boxes[i] = rects_[places[i]];
    lazy_->tree = Tree{BoxTree(std::move(boxes)), std::move(places)};
  }
  return &*lazy_->tree;
}

std::vector<uint32_t> RectSet::PlacesIn(const Rect& window) const {
  std::vector<uint32_t> places;
  ForEachIn(window, [&](const Rect&, uint32_t place) { places.push_back(place); });
  std::ranges::sort(places);
  return places;
}

}  // namespace gridreach
