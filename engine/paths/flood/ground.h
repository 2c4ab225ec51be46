// The two ways in which a flood over patches counts lengths. They have the same members.
#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "paths/metric.h"
#include "paths/terrain/patch_graph.h"

namespace gridreach {

// Zones have costs or sources have starts, and lengths are doubles.
class WeightedGround {
 public:
  using Number = double;

  WeightedGround(const StepCosts& steps, double limit, std::span<const double> starts = {})
      : steps_(steps), limit_(limit), starts_(starts.begin(), starts.end()) {}

  WeightedGround WithoutStarts() const { return {steps_, limit_}; }

  Pace<double> Within(const Patch& patch) const { return steps_.PaceOn(patch.cost); }
  Pace<double> Between(const Patch& behind, const Patch& ahead) const {
    return steps_.PaceOn(steps_.Between(behind.cost, ahead.cost));
  }
  // The length at a source.
  double StartOf(int32_t source) const { return starts_.empty() ? 0 : starts_[source]; }
  // The flood is right up to here.
  double cutoff() const { return std::min(limit_, std::numeric_limits<double>::max()); }
  static double infinity() { return INFINITY; }
  static Length LengthOf(double length) { return {.weighted = length}; }

  // An array is filled in units that are quick to write out.
  static double ForArray(double length) { return length; }
  Pace<double> PaceForArray(const Patch& patch) const { return Within(patch); }
  static void WriteOut(std::span<const double> row, double* out) { std::ranges::copy(row, out); }

 private:
  StepCosts steps_;
  double limit_;
  std::vector<double> starts_;
};

// Every cell costs 1, and lengths are exact.
template <typename Cost>
class PlainGround {
 public:
  using Number = Cost;

  // The metric must fit the map. Then half of its range is left for crossing the last patch.
  PlainGround(const Metric<Cost>& metric, double limit)
      : metric_(metric),
        is_limited_(2 * (limit + 2) < static_cast<double>(metric.most_steps)),
        cutoff_(is_limited_ ? static_cast<int64_t>(limit + 2) * metric.straight
                            : metric.infinity / 2) {}

  PlainGround WithoutStarts() const { return *this; }

  // Whether the cutoff is that of the limit, and not the end of the range.
  bool is_limited() const { return is_limited_; }

  Pace<Cost> Within(const Patch& /*patch*/) const {
    return {metric_.straight, metric_.slant, metric_.diagonals};
  }
  Pace<Cost> Between(const Patch& behind, const Patch& /*ahead*/) const { return Within(behind); }
  static Cost StartOf(int32_t source) { return source; }
  Cost cutoff() const { return cutoff_; }
  Cost infinity() const { return metric_.infinity; }
  Length LengthOf(Cost cost) const { return metric_.Decode(cost); }

  // Whole lengths are counted in steps.
  Cost ForArray(Cost cost) const {
    return metric_.is_whole() && cost < infinity() ? LengthOf(cost).ones : cost;
  }
  Pace<Cost> PaceForArray(const Patch& patch) const {
    return metric_.is_whole() ? Pace<Cost>{1, metric_.SlantLength().ones, metric_.diagonals}
                              : Within(patch);
  }
  void WriteOut(std::span<const Cost> row, double* out) const {
    if (metric_.is_whole()) {
      for (const Cost steps : row) *out++ = static_cast<double>(steps);
      return;
    }
    // Decoding is slow, and most cells differ from the last as that did from the one before.
    Cost last = 0;
    Cost rise = 0;
    Length length;
    Length step;
    for (const Cost cost : row) {
      if (cost - last != rise) {
        const Length decoded = LengthOf(cost);
        step = {decoded.ones - length.ones, decoded.roots - length.roots};
        rise = cost - last;
      }
      length = {length.ones + step.ones, length.roots + step.roots};
      last = cost;
      *out++ = length.value();
    }
  }

 private:
  Metric<Cost> metric_;
  bool is_limited_;
  Cost cutoff_;
};

}  // namespace gridreach
