#include "paths/terrain/door_heights.h"

#include <bit>
#include <cmath>

namespace gridreach {
namespace {

constexpr double kFloatSlack = 1e-6;  // Several times what a few float operations can lose.
constexpr double kTallest = 1e30;     // A height past this says nothing, and might overflow.
constexpr float kUnknown = 1e35F;

}  // namespace

DoorHeights::DoorHeights(const PatchGraph& graph, const StepCosts& steps, size_t site_count)
    : graph_(&graph),
      steps_(steps),
      groups_(site_count / 4),
      lines_(graph.doors().size() * groups_, {{-kUnknown, -kUnknown, -kUnknown, -kUnknown}, {}}),
      gaps_(graph.doors().size() * site_count, 2 * kUnknown) {
  assert(site_count % 4 == 0 && site_count <= kMostSites);
}

void DoorHeights::Set(uint32_t door, size_t number, const Site& site, Profile lengths) {
  const Span span = graph_->doors()[door].from;
  lengths = Meeting(lengths, span);
  const auto height = [&](const Piece& piece, int32_t cell) {
    return site.HeightOf(piece.At(cell)) / graph_->least_cost();
  };
  const double first = height(lengths.front(), span.first);
  const double slope =
      (height(lengths.back(), span.last) - first) / std::max(span.last - span.first, 1);
  double below = 0;
  double above = 0;
  double tallest = 0;
  for (const Piece& piece : lengths) {
    const Span part = piece.span.Within(span);
    for (const int32_t cell : {part.first, part.last}) {
      const double here = height(piece, cell);
      const double off = here - (first + slope * (cell - span.first));
      below = std::max(below, -off);
      above = std::max(above, off);
      tallest = std::max(tallest, std::abs(here));
    }
  }
  if (tallest > kTallest) return;
  const double slack = 2 * kFloatSlack * tallest;
  Lines& lines = lines_[door * groups_ + number / 4];
  lines.low[number % 4] = static_cast<float>(first - below - slack);
  lines.slope[number % 4] = static_cast<float>(slope);
  gaps_[door * site_count() + number] = static_cast<float>(below + above + 2 * slack);
}

// A path from outside the goal's patch enters it for the last time at a door's cell. So the goal
// may count as the highest of those, each less its open way to the goal.
DoorHeights::Estimate::Estimate(const DoorHeights& heights, const Patch& patch, Point goal)
    : heights_(&heights) {
  const PatchGraph& graph = *heights.graph_;
  const double cost = std::min(patch.cost / graph.least_cost() * (1 - kFloatSlack), kTallest);
  for (size_t site = 0; site < heights.site_count(); ++site) {
    double highest = -kTallest;
    for (const Side side : kSides) {
      const int32_t target = side.Place(goal);
      const int32_t away = std::abs(side.Line(goal) - side.Line(patch.rect));
      for (const PatchDoor& door : graph.DoorsOf(patch, side)) {
        const size_t number = &door - graph.doors().data();
        const Lines& lines = heights.lines_[number * heights.groups_ + site / 4];
        const double top =
            double{lines.low[site % 4]} + heights.gaps_[number * heights.site_count() + site];
        const Piece depth = {door.from, door.from.first, 0, -top, -lines.slope[site % 4]};
        const int32_t place = BestCell(depth, target, away, heights.steps_.PaceOn(cost));
        highest = std::max(highest,
                           -depth.At(place) - cost * heights.steps_.Length(target - place, away));
      }
    }
    goal_[site / 4][site % 4] = static_cast<float>(highest);
  }
}

double DoorHeights::Estimate::Through(uint32_t door, Profile profile, Span span) const {
  const size_t groups = heights_->groups_;
  const Lines* const lines = &heights_->lines_[door * groups];
  const int32_t first = heights_->graph_->doors()[door].from.first;
  const double unit = heights_->graph_->least_cost();
  const double scale = (1 - kFloatSlack) / unit;
  std::array<FourHeights, kMostSites / 4> least;
  least.fill(FourHeights{} + kUnknown);
  for (const Piece& piece : profile) {
    const Span part = piece.span.Within(span);
    for (const int32_t cell : {part.first, part.last}) {
      const auto length = static_cast<float>(std::min(kTallest, piece.At(cell) * scale));
      const auto along = static_cast<float>(cell - first);
      for (size_t i = 0; i < groups; ++i) {
        least[i] = Lesser(least[i], length + along * std::bit_cast<FourHeights>(lines[i].slope));
      }
    }
  }
  FourHeights most = {};
  for (size_t i = 0; i < groups; ++i) {
    most = Higher(most, least[i] + std::bit_cast<FourHeights>(lines[i].low) - goal_[i]);
  }
  return Highest(most) * unit;
}

}  // namespace gridreach
