// Builds an index, in the form that suits its obstacles.

#include <memory>

#include "base/progress.h"
#include "compress/bands.h"
#include "compress/specks.h"
#include "map/bitmap.h"
#include "map/checks.h"
#include "map/groups.h"
#include "map/mover.h"
#include "reach/forms/form.h"
#include "reach/linked_regions.h"

namespace gridreach {
namespace {

absl::StatusOr<Obstacles> GrowForMover(const IndexData& index) {
  if (index.has_point_mover()) return index.obstacles;
  const Stage stage("grow");
  const Mover mover(index.bounds, index.model);
  const std::optional<Globe> globe = Globe::Of(index.bounds, index.legend);
  GR_ASSIGN(Obstacles grown, globe ? mover.Grow(index.obstacles, *globe, index.threads)
                                   : mover.Grow(index.obstacles, index.threads));
  stage.End(grown.size(), "obstacles");
  return grown;
}

// The obstacles as bits, if they are so already or that takes few words for each.
std::optional<Bitmap> BitmapOf(const Rect& bounds, const Obstacles& obstacles) {
  constexpr size_t kMostWordsPerObstacle = 2;
  if (obstacles.bitmap() != nullptr) return *obstacles.bitmap();
  if (std::cmp_greater(Bitmap::WordsFor(bounds), kMostWordsPerObstacle * obstacles.size()))
    return std::nullopt;
  auto budget = static_cast<int64_t>(8 * kMostWordsPerObstacle * obstacles.size());
  BitmapPainter painter(bounds);
  for (const Rect& rect : obstacles.rects()) {
    budget -= BitmapPainter::CostOf(rect);
    if (budget < 0) return std::nullopt;
    painter.Block(rect);
  }
  for (const CellKey cell : obstacles.cells()) painter.Block(CellOf(cell));
  return std::move(painter).Finish();
}

std::vector<Rect> Barriers(const IndexData& index) {
  const Stage stage("specks");
  std::vector<Rect> barriers = WithoutSpecks(index.bounds, index.solid, index.threads);
  stage.End(index.solid.size() - barriers.size(), "cells that separate nothing");
  return barriers;
}

// Bits are fastest, and then runs; but only rooms can leave out the specks.
absl::Status BuildForm(IndexData& index) {
  const Obstacles& solid = index.solid;
  if (const std::optional<Bitmap> bitmap = BitmapOf(index.bounds, solid)) {
    GR_ASSIGN(const bool built, BuildBits(index, *bitmap));
    if (built) return absl::OkStatus();
  }
  std::optional<std::vector<Rect>> barriers;
  if (solid.cells().size() > solid.rects().size()) barriers = Barriers(index);
  if (!barriers || 2 * barriers->size() > solid.size()) {
    GR_ASSIGN(const bool built, solid.cells().empty() ? BuildRuns(index, solid.rects())
                                                      : BuildRuns(index, solid.AsRects()));
    if (built) return absl::OkStatus();
  }
  return BuildRooms(index, barriers ? *std::move(barriers) : Barriers(index));
}

void FollowLinks(IndexData& index) {
  if (index.legend.links == nullptr) return;
  index.linked = std::make_shared<LinkedRegions>(
      *index.legend.links, [&](auto points, auto regions) { index.LocateKeys(points, regions); });
}

absl::Status CheckLinkEnds(const IndexData& index) {
  const auto is_obstacle = [&](Point cell) -> absl::StatusOr<bool> {
    std::vector<Rect> found;
    if (index.Locate(cell) == kBlocked) GR_TRY(index.ObstaclesIn(Rect::OfCell(cell), found));
    return !found.empty();
  };
  absl::Status status;
  if (index.legend.links == nullptr) return status;
  index.legend.links->ForEach([&](const Link& link) {
    if (status.ok() && index.legend.links->IsNew(link))
      status = CheckEndsAreFree(link, is_obstacle);
  });
  return status;
}

}  // namespace

std::shared_ptr<IndexData> FinishIndex(std::shared_ptr<IndexData> flat) {
  std::shared_ptr<IndexData> index = OnItsSurface(std::move(flat));
  FollowLinks(*index);
  return index;
}

Index Relinked(const IndexData& index, std::shared_ptr<const Links> links) {
  auto next = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*next) = index;
  next->legend.links = std::move(links);
  next->max_rooms = index.max_rooms;
  next->threads = index.threads;
  next->solid = index.solid;
  next->form = index.form;
  next->region_count = index.region_count;
  next->flat = index.flat;
  FollowLinks(*next);
  return IndexData::Share(std::move(next));
}

// Towards a pole, the cells of a row are less than 1 apart.
bool IndexSource::has_point_mover() const {
  return Mover(bounds, model).is_point() && (model.radius == 0 || !legend.is_globe());
}

absl::StatusOr<Index> BuildIndex(IndexSource source, int64_t max_rooms, int threads) {
  GR_TRY(CheckModel(source.model));
  auto index = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*index) = std::move(source);
  index->max_rooms = max_rooms;
  index->threads = threads;
  GR_ASSIGN(index->solid, GrowForMover(*index));
  GR_TRY(BuildForm(*index));
  return IndexData::Share(FinishIndex(std::move(index)));
}

absl::StatusOr<Index> Index::Build(const Map& map, const Model& model, int64_t max_rooms,
                                   int threads) {
  GR_TRY(map.Check());
  const Stage sort("sort");
  GR_ASSIGN(Obstacles obstacles, Obstacles::Of(map, threads));
  sort.End(obstacles.size(), "obstacles");
  GR_ASSIGN(Index index, BuildIndex({map.bounds(), model, LegendToBuild(map), std::move(obstacles)},
                                    max_rooms, threads));
  GR_TRY(CheckLinkEnds(IndexData::Of(index)));
  return index;
}

absl::StatusOr<MapRooms> MapRooms::Build(const IndexData& index) {
  const Diagonal rule = index.model.diagonal;
  const Bitmap* bitmap = index.solid.bitmap();
  GR_ASSIGN(RoomGraph graph, bitmap != nullptr
                                 ? Compress(*bitmap, rule, index.max_rooms)
                                 : CompressInBands(index.bounds, index.solid.AsRects(), rule,
                                                   index.max_rooms, index.threads));
  return MapRooms{std::move(graph)};
}

absl::Status InconsistentIndexError() {
  return absl::DataLossError("the saved index disagrees with its own obstacles; make it again");
}

}  // namespace gridreach
