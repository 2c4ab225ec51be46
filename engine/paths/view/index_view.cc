// The view of an Index.

#include <algorithm>
#include <bit>
#include <cmath>

#include "map/bitmap.h"
#include "paths/view/map_view.h"
#include "paths/view/zone_finder.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// A bitmap's obstacles are the outlines of small squares of it, so each has only one form.
void OutlineAlong(const Bitmap& bitmap, const Rect& box, const Swath& swath, size_t most,
                  std::vector<Rect>& found) {
  constexpr int64_t kSide = 32;
  if (found.size() > most || !swath.Overlaps(box)) return;
  if (box.width() <= kSide && box.height() <= kSide) {
    for (const Rect& rect : bitmap.Outline(box)) {
      if (swath.Overlaps(rect)) found.push_back(rect);
    }
    return;
  }
  const auto half = [](int64_t side) {
    return static_cast<int32_t>(std::bit_floor(static_cast<uint64_t>(side - 1)));
  };
  Rect low = box;
  Rect high = box;
  if (box.width() > box.height()) {
    high.x1 += half(box.width());
    low.x2 = high.x1 - 1;
  } else {
    high.y1 += half(box.height());
    low.y2 = high.y1 - 1;
  }
  OutlineAlong(bitmap, low, swath, most, found);
  OutlineAlong(bitmap, high, swath, most, found);
}

// What all the views of one index share.
class Survey {
 public:
  explicit Survey(const IndexData& index) : zones(index.legend.zones), index_(index) {
    census.obstacles = static_cast<int64_t>(index.solid.size());
    census.zones = index.legend.zones == nullptr ? 0 : std::ssize(*index.legend.zones);
    if (census.zones > 0)
      census.least_zone_cost = std::ranges::min(*index.legend.zones, {}, &Zone::cost).cost;
    const auto count = static_cast<double>(std::max<int64_t>(census.obstacles, 1));
    if (const Bitmap* bitmap = index.solid.bitmap()) {
      int64_t blocked = index.bounds.area();
      for (const uint64_t word : bitmap->words) blocked -= std::popcount(word);
      census.mean_side = std::sqrt(static_cast<double>(blocked) / count);
      return;
    }
    int64_t sides = 2 * std::ssize(index.solid.cells());
    for (const Rect& rect : index.solid.rects()) {
      sides += rect.width() + rect.height();
      tallest_ = std::max(tallest_, rect.height());
    }
    census.mean_side = static_cast<double>(sides) / 2 / count;
  }

  void SolidAlong(const Swath& swath, size_t most, std::vector<Rect>& found) {
    if (const Bitmap* bitmap = index_.solid.bitmap()) {
      return OutlineAlong(*bitmap, index_.bounds, swath, most, found);
    }
    if (scanned_ <= static_cast<int64_t>(kScansPerTree) * census.obstacles) {
      return Scan(swath, most, found);
    }
    if (tree_ == nullptr) tree_ = &(*index_.Derived<SolidTree>())->tree;
    const BoxTree& tree = *tree_;
    tree.Search([swath](const Rect& box) { return swath.Overlaps(box); },
                [&](size_t i) {
                  found.push_back(tree.boxes()[i]);
                  return found.size() <= most;
                });
  }

  Census census;
  LocalRecord record;
  ZoneFinder zones;

 private:
  // The lists are in order of rows, so only a part of each is read.
  void Scan(const Swath& swath, size_t most, std::vector<Rect>& found) {
    const auto scan = [&](const auto& list, int64_t tallest, const auto& rect_of) {
      const auto first = std::ranges::partition_point(
          list, [&](auto item) { return rect_of(item).y1 + tallest <= swath.box().y1; });
      auto next = first;
      for (; next != list.end() && rect_of(*next).y1 <= swath.box().y2; ++next) {
        const Rect rect = rect_of(*next);
        if (!rect.Overlaps(swath.box()) || !swath.Overlaps(rect)) continue;
        found.push_back(rect);
        if (found.size() > most) break;
      }
      scanned_ += next - first;
    };
    scan(index_.solid.cells(), 1, [](CellKey cell) { return Rect::OfCell(CellOf(cell)); });
    scan(index_.solid.rects(), tallest_, std::identity());
  }

  const IndexData& index_;
  int64_t tallest_ = 1;
  std::atomic<int64_t> scanned_ = 0;
  std::atomic<const BoxTree*> tree_ = nullptr;
};

class IndexView : public MapView {
 public:
  explicit IndexView(const Index& index)
      : index_(index),
        data_(IndexData::Of(index)),
        survey_(***data_.cache.Get<std::unique_ptr<Survey>>(
            [&] { return std::make_unique<Survey>(data_); })) {}

  const Rect& bounds() const override { return data_.bounds; }
  const Model& model() const override { return data_.model; }
  const Legend& legend() const override { return data_.legend; }
  const Census& census() const override { return survey_.census; }
  LocalRecord& record() const override { return survey_.record; }

  void Locate(std::span<const Point> points, std::span<RegionKey> regions) const override {
    data_.LocateKeys(points, regions);
  }
  Outcome Reach(Point from, Point to) const override {
    return OutcomeOf(data_.Locate(from), data_.Locate(to));
  }
  const Bitmap* flat_bits() const override { return data_.flat_bits(); }
  const LinkedRegions* linked() const override { return data_.linked.get(); }

  void SolidAlong(const Swath& swath, size_t most, std::vector<Rect>& found) const override {
    survey_.SolidAlong(swath, most, found);
  }
  void ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const override {
    survey_.zones.Find(window, most, found);
  }

  absl::StatusOr<Index> Whole() const override { return index_; }
  const Cache& cache() const override { return data_.cache; }

 private:
  const Index index_;
  const IndexData& data_;
  Survey& survey_;
};

}  // namespace

SharedView ViewOf(const Index& index) { return std::make_shared<IndexView>(index); }

}  // namespace gridreach
