#include "support/scenes.h"

#include <gtest/gtest-spi.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace gridreach {
namespace {

int32_t Pick(int32_t least, int32_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Scene PickScene(const SceneLimits& limits, Dice& dice) {
  const Point corner = Pick(0, 1) == 0 ? Point{} : dice.In({-30, -30, 5, 5});
  const int32_t width = Pick(1, limits.side);
  const int32_t height = Pick(1, limits.side);
  Scene scene = {Map({corner.x, corner.y, corner.x + width - 1, corner.y + height - 1})};
  scene.model.diagonal = static_cast<Diagonal>(Pick(0, 3));
  scene.model.diagonal_cost = Pick(0, 2) < 2 ? DiagonalCost::kSqrt2 : DiagonalCost::kOne;
  const int32_t mover = limits.movers ? Pick(0, 3) : 0;
  if (mover == 2) scene.model.agent = Pick(2, 4);
  if (mover == 3) scene.model.radius = Pick(1, 14) / 4.0;

  const int32_t most = width * height / (mover >= 2 ? 15 : 1) >> Pick(0, 3);
  const Rect bounds = scene.map.bounds();
  for (int32_t i = Pick(0, most * 2 / 3); i > 0; --i) scene.map.Block(dice.In(bounds));
  for (int32_t i = Pick(0, std::min(most / 4, limits.side)); i > 0; --i) {
    scene.map.Block(dice.Obstacle(bounds));
  }
  return scene;
}

// The failures of `test`, as text.
std::string FailuresOf(const std::function<void()>& test) {
  testing::TestPartResultArray results;
  {
    const testing::ScopedFakeTestPartResultReporter reporter(&results);
    try {
      test();
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
  return results.size() == 0 ? "" : testing::PrintToString(results.GetTestPartResult(0));
}

std::vector<int32_t> Edges(int64_t count, int32_t widest, Dice& dice) {
  std::vector<int32_t> edges = {-dice.Between(0, static_cast<int32_t>(count) * (widest / 2))};
  for (int64_t i = 0; i < count; ++i) {
    edges.push_back(edges.back() + (dice.OneIn(3) ? 1 : dice.Between(1, widest)));
  }
  return edges;
}

}  // namespace

Rect Dice::Obstacle(const Rect& area) {
  const Point p = In(area);
  const auto length = [&](int64_t side) {
    return OneIn(2) ? 0 : Between(0, static_cast<int32_t>(OneIn(3) ? side : side / 4));
  };
  const Rect rect = {p.x, p.y, p.x + length(area.width()), p.y + length(area.height())};
  const Point back = {Between(0, rect.x2 - p.x), Between(0, rect.y2 - p.y)};
  return Rect{p.x - back.x, p.y - back.y, rect.x2 - back.x, rect.y2 - back.y}.Intersection(area);
}

uint64_t Seed() {
  const char* seed = std::getenv("GRIDREACH_SEED");
  return seed == nullptr ? 1 : std::stoull(seed);
}

void ForManyScenes(const SceneLimits& limits,
                   const std::function<void(const Scene&, Dice&)>& test) {
  const auto property = [&] {
    Dice dice(
        *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>())));
    const Scene scene = PickScene(limits, dice);
    const std::string failures = FailuresOf([&] { test(scene, dice); });
    if (failures.empty()) return;
    const Model& model = scene.model;
    RC_LOG() << scene.map.bounds() << " " << PictureOf(scene.map) << " " << Name(model.diagonal)
             << " " << Name(model.diagonal_cost) << " agent " << model.agent << " radius "
             << model.radius;
    RC_FAIL(failures);
  };
  rc::detail::TestParams params;
  params.seed = Seed();
  params.maxSuccess = limits.count;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << "GRIDREACH_SEED=" << Seed() << ": " << message.str();
}

Stretch::Stretch(const Rect& bounds, int32_t widest, Dice& dice)
    : corner_(bounds.low()),
      xs_(Edges(bounds.width(), widest, dice)),
      ys_(Edges(bounds.height(), widest, dice)) {}

Rect Stretch::operator()(const Rect& rect) const {
  return {xs_.at(rect.x1 - corner_.x), ys_.at(rect.y1 - corner_.y),
          xs_.at(rect.x2 - corner_.x + 1) - 1, ys_.at(rect.y2 - corner_.y + 1) - 1};
}

Map Stretch::operator()(const Map& map) const {
  Map big((*this)(map.bounds()));
  for (const Rect& rect : ObstaclesOf(map)) big.Block((*this)(rect));
  return big;
}

std::vector<Link> PickLinks(const Map& map, const Rect& area, int32_t count, Dice& dice) {
  std::vector<uint8_t> blocked(area.area());
  Ok(map.ToMask(area, blocked));
  std::vector<Link> links;
  for (int32_t i = 0; i < count; ++i) {
    Link link = {dice.In(area), dice.In(area)};
    if (!links.empty() && dice.OneIn(4)) link.from = links.back().to;
    if (links.size() > 1 && dice.OneIn(6)) link.to = links.end()[-2].from;
    const double open = std::abs(link.from.x - link.to.x) + std::abs(link.from.y - link.to.y);
    link.cost = dice.OneIn(4)   ? 0
                : dice.OneIn(2) ? dice.Between(1, 40) / 4.0
                                : open * dice.Between(2, 6) / 4;
    link.one_way = dice.OneIn(2);
    const auto is_free = [&](Point p) {
      return blocked[(p.y - area.y1) * area.width() + p.x - area.x1] == 0;
    };
    if (is_free(link.from) && is_free(link.to)) links.push_back(link);
  }
  return links;
}

std::vector<Rect> ObstaclesOf(const Map& map) {
  std::vector<Rect> rects(map.rects().begin(), map.rects().end());
  for (const Point cell : map.cells()) rects.push_back(Rect::OfCell(cell));
  std::ranges::sort(rects, {}, [](const Rect& r) { return std::tuple(r.x1, r.y1, r.x2, r.y2); });
  return rects;
}

Map Transposed(const Map& map) {
  const auto turn = [](const Rect& r) { return Rect{r.y1, r.x1, r.y2, r.x2}; };
  Map turned(turn(map.bounds()));
  for (const Rect& rect : ObstaclesOf(map)) turned.Block(turn(rect));
  return turned;
}

}  // namespace gridreach
