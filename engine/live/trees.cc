#include "live/trees.h"

#include "base/progress.h"
#include "compress/compress.h"
#include "live/layers.h"
#include "map/bitmap.h"
#include "map/checks.h"
#include "map/mover.h"

namespace gridreach {

class LiveTrees::TreesView : public MapView {
 public:
  TreesView(LiveTrees trees, Legend legend, LiveGroups groups)
      : trees_(std::move(trees)), legend_(std::move(legend)), groups_(std::move(groups)) {
    const LiveTree::Totals& solid = trees_.solid_.totals();
    census_ = {
        .obstacles = solid.pieces,
        .mean_side = solid.sides / 2 / std::max(static_cast<double>(solid.pieces), 1.0),
        .zones = trees_.first_zone_count_ + trees_.zones_.totals().pieces + groups_.zone_count(),
        .is_indexed = false,
        .least_zone_cost = std::min(trees_.least_zone_cost_, groups_.least_zone_cost())};
  }

  const Rect& bounds() const override { return trees_.settings_.bounds; }
  const Model& model() const override { return trees_.model(); }
  const Legend& legend() const override { return legend_; }
  const Census& census() const override { return census_; }
  LocalRecord& record() const override { return record_; }

  void Locate(std::span<const Point> points, std::span<RegionKey> regions) const override {
    for (size_t i = 0; i + 1 < points.size(); i += 2)
      std::ranges::copy(trees_.solid_.RegionsOf(points[i], points[i + 1]), &regions[i]);
    if (points.size() % 2 == 1) regions[points.size() - 1] = trees_.solid_.RegionOf(points.back());
  }
  Outcome Reach(Point from, Point to) const override { return trees_.Reach(from, to); }

  void SolidAlong(const Swath& swath, size_t most, std::vector<Rect>& found) const override {
    trees_.solid_.Search(swath, [&](const Zone& piece) {
      found.push_back(piece.rect);
      return found.size() <= most;
    });
  }
  void ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const override {
    trees_.first_zones_->Find(window, most, found);
    trees_.zones_.Search(Swath(window), [&](const Zone& piece) {
      found.push_back({piece.rect.Intersection(window), piece.cost});
      return found.size() <= most;
    });
    groups_.ZonesIn(window, most, found);
  }

  absl::StatusOr<Index> Whole() const override {
    GR_ASSIGN(const Index* const index, whole_.Get<Index>([&] { return BuildWhole(); }));
    return *index;
  }

 private:
  absl::StatusOr<Index> BuildWhole() const {
    std::vector<Rect> pieces;
    ReserveBig(pieces, static_cast<size_t>(trees_.map().totals().pieces));
    GR_ASSIGN(Obstacles obstacles, Mended(trees_.map().RectsIn(bounds(), std::move(pieces))));
    return BuildIndex({bounds(), model(), groups_.AddedTo(legend_), std::move(obstacles)},
                      trees_.settings_.max_rooms, trees_.settings_.threads);
  }

  // Joins what the tree has cut up, so that the result depends only on which cells are blocked.
  absl::StatusOr<Obstacles> Mended(std::vector<Rect> pieces) const {
    if (Obstacles::IsWorthKeeping(bounds(), std::ssize(pieces))) {
      BitmapPainter painter(bounds());
      for (const Rect& piece : pieces) painter.Block(piece);
      return Obstacles::OfBitmap(std::move(painter).Finish());
    }
    GR_ASSIGN(pieces, Union(bounds(), std::move(pieces), trees_.settings_.max_rooms));
    GR_TRY(CheckObstacleCount(std::ssize(pieces)));
    return Obstacles::OfSorted(pieces);
  }

  const LiveTrees trees_;
  const Legend legend_;
  const LiveGroups groups_;
  Census census_;
  mutable LocalRecord record_;
  Cache whole_;
};

absl::StatusOr<LiveTrees> LiveTrees::Of(const LiveSettings& settings, const Obstacles& obstacles,
                                        const Legend& legend) {
  const Stage stage("live tree");
  const auto& [bounds, model, max_rooms, threads] = settings;
  LiveTrees trees;
  trees.settings_ = settings;
  trees.first_zones_ = std::make_shared<ZoneFinder>(legend.zones);
  trees.first_zone_count_ = legend.zones == nullptr ? 0 : std::ssize(*legend.zones);
  if (legend.zones != nullptr) trees.least_zone_cost_ = LeastCost(*legend.zones, kMaxCost);
  GR_ASSIGN(trees.zones_, LiveTree::Over(bounds, std::nullopt, max_rooms));
  GR_ASSIGN(trees.solid_, LiveTree::Over(bounds, model.diagonal, max_rooms));
  Obstacles solid = obstacles;
  if (const Mover mover(bounds, model); !mover.is_point()) {
    GR_ASSIGN(trees.map_, trees.zones_.With(AsLayers(obstacles.AsRects(), kSolid)));
    GR_ASSIGN(solid, mover.Grow(obstacles, threads));
  }
  GR_ASSIGN(trees.solid_, trees.solid_.With(AsLayers(solid.AsRects(), kSolid)));
  stage.End(trees.solid_.totals().rooms, "rooms");
  return trees;
}

// What is left near each cleared rectangle is grown again.
absl::StatusOr<std::vector<Zone>> LiveTrees::GrownLayers(const CellEdit& edit) const {
  const Mover mover(settings_.bounds, model());
  std::vector<Zone> layers;
  for (const Rect& rect : edit.cleared) {
    const Rect affected = mover.AffectedBy(rect);
    GR_ASSIGN(const std::vector<Rect> grown,
              mover.Grow(map_->RectsIn(mover.Affecting(affected)), affected));
    layers.push_back({affected, kHole});
    AddLayers(grown, kSolid, layers);
  }
  if (edit.blocked.empty()) return layers;
  Rect hull = edit.blocked[0];
  for (const Rect& rect : edit.blocked) hull = hull.Hull(rect);
  GR_ASSIGN(const std::vector<Rect> grown, mover.Grow(edit.blocked, mover.AffectedBy(hull)));
  AddLayers(grown, kSolid, layers);
  return layers;
}

absl::StatusOr<LiveTrees> LiveTrees::Edited(const CellEdit& cells,
                                            std::span<const Zone> zones) const {
  LiveTrees next = *this;
  if (!zones.empty()) {
    GR_ASSIGN(next.zones_, zones_.With(zones));
    next.least_zone_cost_ = LeastCost(zones, least_zone_cost_);
  }
  std::vector<Zone> layers = AsLayers(cells.cleared, kHole);
  AddLayers(cells.blocked, kSolid, layers);
  if (map_) {
    GR_ASSIGN(next.map_, map_->With(layers));
    GR_ASSIGN(layers, next.GrownLayers(cells));
  }
  GR_ASSIGN(next.solid_, solid_.With(layers));
  if (next.solid_.totals().rooms > std::max(settings_.max_rooms, solid_.totals().rooms))
    return RoomLimitError(settings_.max_rooms);
  return next;
}

SharedView LiveTrees::View(const Legend& legend, const LiveGroups& groups) const {
  return std::make_shared<TreesView>(*this, legend, groups);
}

}  // namespace gridreach
