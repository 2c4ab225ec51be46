#include "paths/terrain/door_potentials.h"

#include <bit>
#include <cmath>

namespace gridreach {
namespace {

constexpr double kFloatSlack = 1e-6;  // Several times what a few float operations can lose.
constexpr float kUnknown = 1e35F;

}  // namespace

DoorPotentials::DoorPotentials(const PatchGraph& graph, const StepCosts& steps,
                               size_t landmark_count)
    : graph_(&graph),
      steps_(steps),
      groups_(landmark_count / 4),
      lines_(graph.doors().size() * groups_, {{-kUnknown, -kUnknown, -kUnknown, -kUnknown}, {}}),
      gaps_(graph.doors().size() * landmark_count, 2 * kUnknown) {
  assert(landmark_count % 4 == 0 && landmark_count <= kMostLandmarks);
}

void DoorPotentials::Set(uint32_t door, const Landmark& landmark, Profile lengths) {
  const Span span = graph_->doors()[door].from;
  lengths = Meeting(lengths, span);
  const auto potential = [&](const Piece& piece, int32_t cell) {
    return landmark.PotentialOf(piece.At(cell)) / graph_->least_cost();
  };
  const double first = potential(lengths.front(), span.first);
  const double slope =
      (potential(lengths.back(), span.last) - first) / std::max(span.last - span.first, 1);
  double below = 0;
  double above = 0;
  double greatest = 0;
  for (const Piece& piece : lengths) {
    const Span part = piece.span.Within(span);
    for (const int32_t cell : {part.first, part.last}) {
      const double here = potential(piece, cell);
      const double off = here - (first + slope * (cell - span.first));
      below = std::max(below, -off);
      above = std::max(above, off);
      greatest = std::max(greatest, std::abs(here));
    }
  }
  if (greatest > kGreatestPotential) return;
  const double slack = 2 * kFloatSlack * greatest;
  const size_t number = landmark.number;
  Lines& lines = lines_[door * groups_ + number / 4];
  lines.low[number % 4] = static_cast<float>(first - below - slack);
  lines.slope[number % 4] = static_cast<float>(slope);
  gaps_[door * landmark_count() + number] = static_cast<float>(below + above + 2 * slack);
}

// A path from outside the goal's patch enters it for the last time at a door's cell. So the goal
// may count as the highest of those, each less its open way to the goal.
DoorPotentials::Estimate::Estimate(const DoorPotentials& potentials, const Patch& patch, Point goal)
    : potentials_(&potentials) {
  const PatchGraph& graph = *potentials.graph_;
  const double cost =
      std::min(patch.cost / graph.least_cost() * (1 - kFloatSlack), kGreatestPotential);
  for (size_t landmark = 0; landmark < potentials.landmark_count(); ++landmark) {
    double highest = -kGreatestPotential;
    for (const Side side : kSides) {
      const int32_t target = side.Place(goal);
      const int32_t away = std::abs(side.Line(goal) - side.Line(patch.rect));
      for (const PatchDoor& door : graph.DoorsOf(patch, side)) {
        const size_t number = &door - graph.doors().data();
        const Lines& lines = potentials.lines_[number * potentials.groups_ + landmark / 4];
        const double top = double{lines.low[landmark % 4]} +
                           potentials.gaps_[number * potentials.landmark_count() + landmark];
        const Piece depth = {door.from, door.from.first, 0, -top, -lines.slope[landmark % 4]};
        const int32_t place = BestCell(depth, target, away, potentials.steps_.PaceOn(cost));
        highest = std::max(
            highest, -depth.At(place) - cost * potentials.steps_.Length(target - place, away));
      }
    }
    goal_[landmark / 4][landmark % 4] = static_cast<float>(highest);
  }
}

double DoorPotentials::Estimate::Through(uint32_t door, Profile profile, Span span) const {
  const size_t groups = potentials_->groups_;
  const Lines* const lines = &potentials_->lines_[door * groups];
  const int32_t first = potentials_->graph_->doors()[door].from.first;
  const double unit = potentials_->graph_->least_cost();
  const double scale = (1 - kFloatSlack) / unit;
  std::array<FourPotentials, kMostLandmarks / 4> least;
  least.fill(FourPotentials{} + kUnknown);
  for (const Piece& piece : profile) {
    const Span part = piece.span.Within(span);
    for (const int32_t cell : {part.first, part.last}) {
      const auto length = static_cast<float>(std::min(kGreatestPotential, piece.At(cell) * scale));
      const auto along = static_cast<float>(cell - first);
      for (size_t i = 0; i < groups; ++i) {
        least[i] = Lesser(least[i], length + along * std::bit_cast<FourPotentials>(lines[i].slope));
      }
    }
  }
  FourPotentials most = {};
  for (size_t i = 0; i < groups; ++i) {
    most = Higher(most, least[i] + std::bit_cast<FourPotentials>(lines[i].low) - goal_[i]);
  }
  return Highest(most) * unit;
}

}  // namespace gridreach
