#include "paths/links/lazy_route.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "base/progress.h"
#include "paths/work.h"

namespace gridreach {
namespace {

class LazyRouter {
 public:
  LazyRouter(const LinkQuery& query, const LazyBudget& budget)
      : query_(query), budget_(budget), outward_(query, Direction::kOutward) {}

  absl::StatusOr<LazyOutcome> Run() && {
    for (int64_t steps = budget_.steps_alone; !IsSpent() && !outcome_.is_finished; steps *= 2) {
      GR_TRY(Advance(outward_, steps));
      if (outward_.best_length() < outcome_.length) {
        outcome_.length = outward_.best_length();
        outcome_.route = outward_.RouteOf(outward_.best_stop());
      }
      outcome_.is_finished = outward_.is_over();
      if (outcome_.is_finished || IsSpent()) break;
      // A link could be missed by both fronts, unless they overlap by this much.
      const double overlap = query_.least.MostMissed();
      if (outward_.radius() <= overlap) continue;
      if (!inward_) inward_.emplace(query_, Direction::kInward);
      GR_TRY(Advance(*inward_, steps));
      GR_TRY(Meet(outward_.radius() + inward_->radius() - overlap));
    }
    return std::move(outcome_);
  }

 private:
  // A walk from a stop of one front to a stop of the other.
  struct Bridge {
    double least;  // Of the whole path.
    uint32_t from;
    uint32_t to;

    friend bool operator<(const Bridge& a, const Bridge& b) {
      return std::tie(a.least, a.from, a.to) < std::tie(b.least, b.from, b.to);
    }
  };

  bool IsSpent() const {
    const size_t bytes =
        outward_.bytes() + (inward_ ? inward_->bytes() : 0) + bridges_.size() * sizeof(Bridge);
    return steps_ >= budget_.steps || std::cmp_greater(bytes, budget_.bytes / 2) ||
           static_cast<double>(outcome_.work + query_.walks.work() - work_before_) > budget_.work;
  }

  absl::Status Advance(Front& front, int64_t steps) {
    for (; steps > 0 && !front.is_over() && !IsSpent(); --steps, ++steps_) {
      GR_TRY(front.Step());
      GR_TRY(pacer_.Add(1));
      outcome_.work += kWorkPerHop;
    }
    return absl::OkStatus();
  }

  // Those that could make a path shorter than `limit`.
  absl::Status FindBridges(double limit) {
    const std::vector<Front::Stop>& ends = inward_->stops();
    std::vector<Rect> cells;
    cells.reserve(ends.size());
    for (const Front::Stop& stop : ends) cells.push_back(Rect::OfCell(stop.cell));
    const BoxTree tree = BoxTree::Of(cells);
    bridges_.clear();
    for (uint32_t from = 0; from < outward_.stops().size() && !IsSpent(); ++from) {
      const Front::Stop& stop = outward_.stops()[from];
      const auto least_to = [&](const Rect& box) {
        return stop.length + query_.least.Walking(stop.cell, box);
      };
      tree.Search([&](const Rect& box) { return least_to(box) < limit; },
                  [&](size_t place) {
                    const uint32_t to = tree.sources()[place];
                    const double least = least_to(cells[to]) + ends[to].length;
                    if (least < limit && ends[to].region == stop.region)
                      bridges_.push_back({least, from, to});
                    ++outcome_.work;
                    return true;
                  });
      GR_TRY(pacer_.Add(1));
    }
    std::sort(bridges_.begin(), bridges_.end());
    return absl::OkStatus();
  }

  // Each link of a path that is shorter than `covered` is within one front or the other.
  absl::Status Meet(double covered) {
    GR_TRY(FindBridges(std::min(covered, outcome_.length)));
    for (const auto& [least, from, to] : bridges_) {
      if (least >= outcome_.length || IsSpent()) break;
      const Front::Stop& start = outward_.stops()[from];
      const Front::Stop& end = inward_->stops()[to];
      GR_ASSIGN(const Way* const walk, query_.walks.Find({start.cell, end.cell, from == 0, to == 0},
                                                         /*with_waypoints=*/false));
      GR_TRY(pacer_.Add(1));
      const double length = start.length + walk->length.value() + end.length;
      if (length >= outcome_.length) continue;
      outcome_.length = length;
      outcome_.route = outward_.RouteOf(from);
      std::ranges::copy(inward_->RouteOf(to), std::back_inserter(outcome_.route));
    }
    outcome_.is_finished = !IsSpent() && outcome_.length <= covered;
    return absl::OkStatus();
  }

  const LinkQuery& query_;
  const LazyBudget& budget_;
  const int64_t work_before_ = query_.walks.work();
  Pacer pacer_{"links", 1 << 10};
  int64_t steps_ = 0;
  Front outward_;
  std::optional<Front> inward_;
  std::vector<Bridge> bridges_;
  LazyOutcome outcome_;
};

}  // namespace

absl::StatusOr<LazyOutcome> FindRouteLazily(const LinkQuery& query, const LazyBudget& budget) {
  return LazyRouter(query, budget).Run();
}

}  // namespace gridreach
