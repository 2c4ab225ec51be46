#include "paths/links/linked_view.h"

#include <array>
#include <utility>

#include "paths/links/hops.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

class RelinkedView : public MapView {
 public:
  RelinkedView(SharedView walked, std::shared_ptr<const Links> links)
      : walked_(std::move(walked)), legend_(walked_->legend()) {
    legend_.links = std::move(links);
  }

  const SharedView& walked() const { return walked_; }

  const Rect& bounds() const override { return walked_->bounds(); }
  const Model& model() const override { return walked_->model(); }
  const Legend& legend() const override { return legend_; }
  const Census& census() const override { return walked_->census(); }
  LocalRecord& record() const override { return walked_->record(); }

  void Locate(std::span<const Point> points, std::span<RegionKey> regions) const override {
    walked_->Locate(points, regions);
  }
  Outcome Reach(Point from, Point to) const override { return walked_->Reach(from, to); }
  const Bitmap* flat_bits() const override { return walked_->flat_bits(); }
  void SolidAlong(const Swath& swath, size_t most, std::vector<Rect>& found) const override {
    walked_->SolidAlong(swath, most, found);
  }
  void ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const override {
    walked_->ZonesIn(window, most, found);
  }

  absl::StatusOr<Index> Whole() const override {
    GR_ASSIGN(const Index* const index, cache().Get<Index>([&]() -> absl::StatusOr<Index> {
      GR_ASSIGN(const Index unlinked, walked_->Whole());
      return Relinked(IndexData::Of(unlinked), legend_.links);
    }));
    return *index;
  }

 private:
  const SharedView walked_;
  Legend legend_;
};

// A short way to another region mostly takes the link that is nearest to its start. Trying that
// spares an edited map from locating all of its links.
bool NearestLinkJoins(const MapView& map, Point start, RegionKey from, RegionKey to) {
  for (const HopRange& range : AllHops(map, Direction::kOutward)) {
    const Point entrance = range.boxes().Closest(start, range.begin, range.end);
    const bool joins = !range.boxes().Search(
        [&](const Rect& box) { return box.Contains(entrance); },
        [&](size_t place) {
          const Hop& hop = range.tree->hops[place];
          return !range.Has(place) || RegionsOf(map, hop) != std::array{from, to};
        });
    if (joins) return true;
  }
  return false;
}

}  // namespace

Outcome ReachOn(const MapView& map, Point from, Point to) {
  if (map.legend().links == nullptr) return map.Reach(from, to);
  const auto [start, goal] = RegionsOf(map, {from, to});
  const Outcome on_foot = OutcomeBetween(start, goal);
  if (on_foot != Outcome::kUnreachable) return on_foot;
  const bool leads = (map.linked() == nullptr && NearestLinkJoins(map, from, start, goal)) ||
                     LinkedRegionsOf(map).Leads(start, goal);
  return leads ? Outcome::kReachable : Outcome::kUnreachable;
}

const LinkedRegions& LinkedRegionsOf(const MapView& map) {
  if (const LinkedRegions* const built = map.linked()) return *built;
  return **map.cache().Get<LinkedRegions>([&] {
    return LinkedRegions(*map.legend().links,
                         [&](auto points, auto regions) { map.Locate(points, regions); });
  });
}

SharedView WithLinks(const SharedView& map, std::shared_ptr<const Links> links) {
  SharedView walked = WalkedViewOf(map);
  if (walked->legend().links == links) return walked;
  return std::make_shared<RelinkedView>(std::move(walked), std::move(links));
}

SharedView WalkedViewOf(const SharedView& map) {
  const auto* const relinked = dynamic_cast<const RelinkedView*>(map.get());
  return relinked != nullptr ? relinked->walked() : map;
}

}  // namespace gridreach
