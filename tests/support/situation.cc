#include "support/situation.h"

#include "map/rects.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

std::vector<Zone> PickZones(const Rect& area, int32_t count, Dice& dice) {
  std::vector<Zone> zones(count);
  for (Zone& zone : zones) zone = {dice.Obstacle(area), PickCost(dice)};
  return zones;
}

Map Cleared(const Map& map, std::span<const Rect> rects) {
  const Oracle before(map);
  Map after(map.bounds());
  after.legend() = map.legend();
  for (const Point cell : CellsOf(map.bounds())) {
    const auto holds = [&](const Rect& rect) { return rect.Contains(cell); };
    if (!before.IsUsable(cell) && std::ranges::none_of(rects, holds)) after.Block(cell);
  }
  return after;
}

}  // namespace

Situation::Situation(const Scene& scene, Dice& dice) : truth_(scene.map), model_(scene.model) {
  model_.step_cost = dice.OneIn(3) ? StepCost::kMean : StepCost::kEntered;
  if (dice.OneIn(4)) {
    model_.diagonal = Diagonal::kAny;
    story_ += " at any angle";
  }
  is_whole_map_ = dice.OneIn(2);
  Map map = is_whole_map_ ? truth_ : InALargerMap(dice);
  AddTerrain(map, dice);
  if (is_whole_map_ && dice.OneIn(4)) {
    AddFloor(dice);
    map = truth_;
  }
  if (dice.OneIn(3)) {
    story_ += " links";
    const auto links = PickLinks(truth_, yard(), dice.OneIn(4) ? 60 : dice.Between(1, 12), dice);
    for (Map* each : {&map, &truth_}) Ok(each->AddLinks(links));
  }
  if (dice.OneIn(2)) {
    live_ = dice.OneIn(2) ? Ok(LiveIndex::Build(map, model_))
                          : LiveIndex(Ok(Index::Build(map, model_)));
    story_ += " live";
    for (int i = dice.Between(0, 4); i > 0; --i) Edit(dice);
  } else {
    index_ = Ok(Index::Build(map, model_));
  }
  if (dice.OneIn(4)) {
    story_ += " saved";
    index_ = Ok(DecodeIndex(EncodeIndex(live_ ? Ok(live_->Snapshot()) : *index_)));
    live_.reset();
  }
}

// Far off, it has enough specks or blocks for searches to be local.
Map Situation::InALargerMap(Dice& dice) {
  const Rect& r = yard();
  Map map({r.x1, r.y1, 699, 699});
  map.BlockAll(ObstaclesOf(truth_));
  map.Block(Rect{r.x2 + 1, r.y1, r.x2 + 9, r.y2 + 9});
  map.Block(Rect{r.x1, r.y2 + 1, r.x2, r.y2 + 9});
  const bool has_specks = dice.OneIn(2);
  story_ += has_specks ? " among specks" : " among blocks";
  for (int i = 0; i < (has_specks ? 4500 : 3000); ++i) {
    const Point p = dice.In({100, 100, 699, 699});
    map.Block(Rect{p.x, p.y, p.x + (has_specks ? 0 : 3), p.y});
  }
  return map;
}

void Situation::AddTerrain(Map& map, Dice& dice) {
  if (dice.OneIn(6)) {
    story_ += " raster";
    std::vector<double> all(map.bounds().area(), PickCost(dice));
    std::vector<double> own;
    for (const Point cell : CellsOf(yard()))
      all[CellNumber(map.bounds(), cell)] = own.emplace_back(PickCost(dice));
    const bool as_floats = dice.OneIn(2);
    story_ += as_floats ? " of floats" : "";
    const auto raster = [&](const std::vector<double>& costs) {
      return as_floats ? CostRaster(std::vector<float>(costs.begin(), costs.end()))
                       : CostRaster(costs);
    };
    Ok(map.SetCosts(raster(all)));
    Ok(truth_.SetCosts(raster(own)));
    // A tiny yard may have only costs of 1, which are no terrain. The two maps must agree on that.
    if (truth_.legend().costs == nullptr) map.legend().costs = nullptr;
  }
  if (dice.OneIn(3)) {
    story_ += " zones";
    const std::vector<Zone> zones =
        dice.OneIn(4) ? RowsOfDisc(dice.In(yard()), dice.Between(8, 20), PickCost(dice))
                      : PickZones(yard(), dice.Between(1, 6), dice);
    for (Map* each : {&map, &truth_}) Ok(each->legend().AddZones(each->bounds(), zones));
  }
}

void Situation::AddFloor(Dice& dice) {
  story_ += " floors";
  const Point corner = dice.In({-5, -5, 5, 5});
  Map upper({corner.x, corner.y, corner.x + dice.Between(0, 14), corner.y + dice.Between(0, 10)});
  for (int i = dice.Between(0, 6); i > 0; --i) upper.Block(dice.Obstacle(upper.bounds()));
  if (truth_.legend().has_terrain())
    Ok(upper.legend().AddZones(upper.bounds(), PickZones(upper.bounds(), 2, dice)));
  truth_ = Ok(Map::Stack({{truth_, upper}}));
}

Rect Situation::PickArea(Dice& dice) const {
  const auto& floors = truth_.legend().floors;
  return floors ? floors->at(dice.Between(0, 1)).on_grid() : yard();
}

void Situation::EditLinks(Dice& dice) {
  const std::string group = dice.OneIn(2) ? "stairs" : "lifts";
  if (dice.OneIn(3)) {
    story_ += " unlink";
    Ok(live_->Remove(group));
    truth_.legend().RemoveLinks(group);
    return;
  }
  story_ += " link";
  std::vector<Link> links = PickLinks(truth_, yard(), dice.Between(1, 8), dice);
  for (Link& link : links) link.group = group;
  Ok(live_->AddLinks(links));
  Ok(truth_.AddLinks(links));
}

void Situation::Edit(Dice& dice) {
  if (dice.OneIn(4)) return EditLinks(dice);
  const Rect area = PickArea(dice);
  const bool is_big = dice.OneIn(5);
  std::vector<Rect> rects = {dice.Obstacle(area)};
  for (int i = is_big ? 150 : dice.Between(0, 2); i > 0; --i)
    rects.push_back(i < 8 ? Rect::OfCell(dice.In(area)) : rects[0]);
  const int choice = dice.Between(0, 7);
  story_ += is_big ? " big" : "";
  if (choice < 2) {
    story_ += " block";
    Ok(live_->BlockAll(rects));
    truth_.BlockAll(rects);
  } else if (choice < 4) {
    story_ += " clear";
    Ok(live_->ClearAll(rects));
    truth_ = Cleared(truth_, rects);
  } else if (choice == 4) {
    story_ += " cost";
    const std::vector<Zone> zones = PickZones(area, is_big ? 150 : 1, dice);
    Ok(live_->AddZones(zones));
    Ok(truth_.legend().AddZones(yard(), zones));
  } else if (choice == 5) {
    story_ += " movement";
    model_.agent = model_.radius > 0 ? 1 : dice.Between(1, 2);
    Ok(live_->SetModel(model_));
  } else {
    story_ += " mark";
    const Map marked = truth_;
    Ok(live_->Mark());
    for (int i = dice.Between(0, 2); i > 0; --i) Edit(dice);
    if (dice.OneIn(2)) live_->FindPath(dice.In(yard()), dice.In(yard())).IgnoreError();
    story_ += " undo";
    Ok(live_->Undo());
    truth_ = marked;
  }
}

Point Situation::PickPoint(Dice& dice) const {
  if (truth_.legend().floors) return dice.In(PickArea(dice));
  const Point point = dice.Near(yard());
  return is_whole_map_ ? point : Point{std::min(point.x, yard().x2), std::min(point.y, yard().y2)};
}

Outcome Situation::Reach(Point from, Point to) {
  return live_ ? live_->Reach(from, to) : index_->Reach(from, to);
}

Outcome Situation::Visible(Point from, Point to) {
  return live_ ? live_->Visible(from, to) : index_->Visible(from, to);
}

std::vector<Outcome> Situation::Visible(std::span<const Query> queries) {
  std::vector<Outcome> outcomes(queries.size());
  Ok(live_ ? live_->Visible(queries, outcomes) : index_->Visible(queries, outcomes));
  return outcomes;
}

absl::StatusOr<Path> Situation::FindPath(std::span<const Point> starts,
                                         std::span<const Point> goals, const PathOptions& options) {
  return live_ ? live_->FindBetween(starts, goals, options)
               : PathFinder(*index_, options).FindBetween(starts, goals);
}

absl::StatusOr<std::vector<Path>> Situation::FindPaths(std::span<const Query> queries,
                                                       const PathOptions& options, int threads) {
  return (live_ ? live_->NewBatch(options, threads) : PathBatch(*index_, options, threads))
      .Find(queries);
}

Snapper Situation::NewSnapper(double distance) {
  return live_ ? live_->NewSnapper(distance) : Snapper(*index_, distance);
}

absl::StatusOr<Field> Situation::BuildField(std::span<const Rect> sources,
                                            const FieldOptions& options) {
  return live_ ? live_->BuildFieldFromRects(sources, options)
               : Field::FromRects(*index_, sources, options);
}

}  // namespace gridreach
