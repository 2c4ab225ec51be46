#include <memory>
#include <numeric>

#include "base/progress.h"
#include "compress/specks.h"
#include "compress/sweep.h"
#include "map/checks.h"
#include "map/mover.h"
#include "reach/form.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

absl::StatusOr<Obstacles> GrowForMover(const IndexSource& source) {
  const Mover mover(source.bounds, source.model);
  if (mover.is_point()) return source.obstacles;
  const Stage stage("grow");
  GR_ASSIGN(std::vector<Rect> grown, mover.Grow(source.obstacles.AsRects(), source.bounds));
  SortRects(grown);
  stage.End(grown.size(), "obstacles");
  return Obstacles({}, Array(std::move(grown)));
}

absl::StatusOr<Outline> TraceOutline(const IndexData& index, std::vector<Rect> barriers) {
  const Stage compress("compress");
  GR_ASSIGN(RoomGraph graph,
            Compress(index.bounds, std::move(barriers), index.model.diagonal, index.max_rooms));
  compress.End(graph.rooms.size(), "rooms");

  const Stage bfs("bfs");
  Labels labels = LabelRegions(graph.rooms.size(), graph.doors);
  bfs.End(labels.count, "regions");
  return Outline{Array(std::move(graph.rooms)), std::move(labels)};
}

}  // namespace

absl::StatusOr<Index> BuildIndex(IndexSource source, int64_t max_rooms, int threads) {
  GR_TRY(CheckModel(source.model));
  auto index = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*index) = std::move(source);
  index->max_rooms = max_rooms;
  index->threads = threads;
  const auto form = std::make_shared<Form>();
  index->form = form;
  form->bounds = index->bounds;
  GR_ASSIGN(index->solid, GrowForMover(*index));

  const Stage specks("specks");
  const std::vector<Rect> barriers = WithoutSpecks(index->bounds, index->solid);
  form->cell_set = CellSet::Build(index->bounds, index->solid.cells());
  specks.End(index->solid.size() - barriers.size(), "cells that separate nothing");

  GR_ASSIGN(Outline outline, TraceOutline(*index, barriers));
  index->region_count = outline.labels.count;

  GR_TRY(Checkpoint("locator", 0));
  const Stage locator("locator");
  form->locator = TileTree::Build(index->bounds, outline.rooms, outline.labels.of_room);
  form->table = RegionTable::Build(index->bounds, barriers, form->locator);
  locator.End(form->locator.nodes.size(), "nodes");

  index->cache.Put(std::move(outline));
  return IndexData::Share(std::move(index));
}

absl::StatusOr<Index> Index::Build(const Map& map, const Model& model, int64_t max_rooms,
                                   int threads) {
  GR_TRY(map.Check());
  const Stage sort("sort");
  GR_ASSIGN(Obstacles obstacles, Obstacles::Of(map, threads));
  sort.End(obstacles.size(), "obstacles");
  return BuildIndex({map.bounds(), model, map.legend(), std::move(obstacles)}, max_rooms, threads);
}

// Only an index that was opened from a file comes here.
absl::StatusOr<Outline> Outline::Build(const IndexData& index) {
  GR_ASSIGN(Outline outline, TraceOutline(index, WithoutSpecks(index.bounds, index.solid)));
  if (outline.labels.count != index.region_count) return InconsistentIndexError();
  return outline;
}

absl::StatusOr<MapRooms> MapRooms::Build(const IndexData& index) {
  GR_ASSIGN(RoomGraph graph,
            Compress(index.bounds, index.solid.AsRects(), index.model.diagonal, index.max_rooms));
  return MapRooms{std::move(graph)};
}

absl::Status InconsistentIndexError() {
  return absl::DataLossError("the saved index disagrees with its own obstacles; make it again");
}

}  // namespace gridreach
