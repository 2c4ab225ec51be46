#include "gridreach/model.h"

#include <array>

#include "base/names.h"

namespace gridreach {
namespace {

constexpr std::array kDiagonals = {"never", "clear", "graze", "squeeze", "any"};
constexpr std::array kCosts = {"sqrt2", "1"};
constexpr std::array kStepCosts = {"entered", "mean"};
constexpr std::array kMethods = {"auto", "sparse", "bfs", "dijkstra"};
constexpr std::array kHeadings = {"+x", "-x", "+y", "-y"};
constexpr std::array kOutcomes = {"start-outside", "goal-outside", "start-blocked", "goal-blocked",
                                  "unreachable",   "reachable",    "too-far"};

}  // namespace

Model ModelChoice::Over(Model base, double cell_size) const {
  base.diagonal = diagonal.value_or(base.diagonal);
  base.diagonal_cost = diagonal_cost.value_or(base.diagonal_cost);
  base.step_cost = step_cost.value_or(base.step_cost);
  if (agent || radius) {
    base.agent = agent.value_or(1);
    base.radius = radius.value_or(0) / cell_size;
  }
  return base;
}

const char* Name(Diagonal diagonal) { return kDiagonals.at(static_cast<size_t>(diagonal)); }
const char* Name(DiagonalCost cost) { return kCosts.at(static_cast<size_t>(cost)); }
const char* Name(StepCost cost) { return kStepCosts.at(static_cast<size_t>(cost)); }
const char* Name(Outcome outcome) { return kOutcomes.at(static_cast<size_t>(outcome)); }
const char* Name(Method method) { return kMethods.at(static_cast<size_t>(method)); }
const char* Name(Heading heading) { return kHeadings.at(static_cast<size_t>(heading)); }

absl::StatusOr<Diagonal> ParseDiagonal(const std::string& name) {
  return ParseName<Diagonal>(name, kDiagonals);
}

absl::StatusOr<DiagonalCost> ParseDiagonalCost(const std::string& name) {
  return ParseName<DiagonalCost>(name, kCosts);
}

absl::StatusOr<StepCost> ParseStepCost(const std::string& name) {
  return ParseName<StepCost>(name, kStepCosts);
}

absl::StatusOr<Method> ParseMethod(const std::string& name) {
  return ParseName<Method>(name, kMethods);
}

absl::StatusOr<Heading> ParseHeading(const std::string& name) {
  return ParseName<Heading>(name, kHeadings);
}

}  // namespace gridreach
