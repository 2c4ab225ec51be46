#pragma once

#include <cstdint>

#include "paths/graph/cone.h"
#include "paths/graph/row.h"

namespace gridreach {

// A chain of rows of any length, turning round or not, that a cone crosses in O(1).
//
//           in                 A step to the next row can take a path one column aside, by a
//      ###|-------|###         diagonal. A column that is not gained that way takes a step of its
//      ####      #####         own. So two things set the cost, and each is the same after any
//      ######     ####         chain as after one passage:
//      #####       ###
//      ##|-----------|         - the pairs of ends that need the fewest steps: `in`, `out`, shifts
//            out               - those that need the least sideways movement: the apexes
//
// A tube holds counts, not costs, so it serves every metric and cannot overflow.
struct Tube {
  // From x in `in` to x + shift in `out`, for any shift between these two, takes `steps` steps.
  Run in;
  Run out;
  int32_t least_shift = 0;
  int32_t most_shift = 0;
  // The path from a column of `apex_in` to the matching column of `apex_out` moves sideways least,
  // and `slants` of its steps are diagonal. They are one range if a path can go upright all the
  // way, and otherwise a column each.
  Run apex_in;
  Run apex_out;
  int64_t steps = 0;
  int64_t slants = 0;

  static Tube Of(const Passage& passage, bool diagonals) {
    const auto [leave, arrive, dy] = passage;
    const int32_t spread = diagonals ? dy : 0;
    return {.in = leave,
            .out = arrive,
            .least_shift = std::max(-spread, arrive.x1 - leave.x2),
            .most_shift = std::min(spread, arrive.x2 - leave.x1),
            .apex_in = {Nearest(arrive.x1, leave), Nearest(arrive.x2, leave)},
            .apex_out = {Nearest(leave.x1, arrive), Nearest(leave.x2, arrive)},
            .steps = dy,
            .slants = Gap(leave, arrive)};
  }

  Tube Reversed() const {
    return {out, in, -most_shift, -least_shift, apex_out, apex_in, steps, slants};
  }

  // This tube, and then `next`, which starts on the row where this one ends.
  //
  // A path's steps are those that change row, whose number is fixed, and *slides* along a row. Each
  // column of its sideways movement is a slide or a slant. One path has both the fewest slides and
  // the least movement, so the two are composed apart.
  //
  //     ###|---|########   in
  //     #####|---|######   out        The shared row. The cheap way out of this tube misses
  //     ###########|--|#   next.in    the cheap way into the next, so a path slides across.
  //
  // 1. Steps. If `out` meets `next.in`, a path can take both tubes at their fewest steps. If not,
  //    it slides over the gap, and starting further along would only move that slide into a tube.
  // 2. Ends. A start is among the best if it is fewest steps from `next.in`, and those starts are
  //    `next.in` spread back through this tube. Likewise, the best ends are `out` spread forward.
  // 3. Shifts. Those of the two tubes and the slide add up, as far as the new ends allow.
  // 4. Apexes. The same argument holds for sideways movement, with the apexes in
  //    place of `out` and `next.in`. So the movement grows by the gap between the apexes, and what
  //    the slide does not cover of that is slants.
  Tube Then(const Tube& next) const {
    const Tube back = Reversed();
    Tube both = {.in = back.Spread(next.in),
                 .out = next.Spread(out),
                 .apex_in = {back.Apex(next.apex_in.x1), back.Apex(next.apex_in.x2)},
                 .apex_out = {next.Apex(apex_out.x1), next.Apex(apex_out.x2)}};
    // To the right; or to the left, if it is below 0.
    const int64_t slide = std::max(0, next.in.x1 - out.x2) - std::max(0, out.x1 - next.in.x2);
    both.least_shift = static_cast<int32_t>(
        std::max<int64_t>(slide + least_shift + next.least_shift, both.out.x1 - both.in.x2));
    both.most_shift = static_cast<int32_t>(
        std::min<int64_t>(slide + most_shift + next.most_shift, both.out.x2 - both.in.x1));
    both.steps = steps + next.steps + std::abs(slide);
    both.slants = slants + next.slants + Gap(apex_out, next.apex_in) - std::abs(slide);
    return both;
  }

  // Whether a leg is clear that goes straight or diagonally through the tube, from `a` on its
  // first row to `b` on its last.
  bool Holds(Point a, Point b) const {
    if (steps != std::abs(b.y - a.y)) return false;
    if (a.x == b.x) return slants == 0 && Nearest(a.x, apex_in) == a.x;
    return Nearest(a.x, in) == a.x && Nearest(b.x, out) == b.x && least_shift <= b.x - a.x &&
           b.x - a.x <= most_shift;
  }

  // The distances on the last row, given those on the first.
  template <typename Cost>
  [[gnu::always_inline]] Cone<Cost> Carry(const Cone<Cost>& cone,
                                          const Metric<Cost>& metric) const {
    const Run bowl = Spread(cone.bowl());
    // Of the columns `aside` from that path, `slide` cost whole steps, and the rest only slants.
    const int64_t slide = Gap(cone.bowl(), in);
    const int64_t aside = std::abs(cone.m - Nearest(cone.m, apex_in));
    const Cost g = steps >= metric.most_steps ? metric.infinity
                                              : cone.g + metric.straight * (steps + slide) +
                                                    metric.slant * (slants + aside - slide);
    return {bowl.x1, Apex(cone.m), bowl.x2, cone.known_to, std::min(g, metric.infinity)};
  }

 private:
  // The columns of the last row that take the fewest steps from `run` of the first.
  [[gnu::always_inline]] Run Spread(Run run) const {
    return {static_cast<int32_t>(
                std::max<int64_t>(out.x1, int64_t{std::min(run.x1, in.x2)} + least_shift)),
            static_cast<int32_t>(
                std::min<int64_t>(out.x2, int64_t{std::max(run.x2, in.x1)} + most_shift))};
  }

  // The column of the last row that is nearest to `x` of the first.
  int32_t Apex(int32_t x) const { return Nearest(x, apex_in) - apex_in.x1 + apex_out.x1; }
};

}  // namespace gridreach
