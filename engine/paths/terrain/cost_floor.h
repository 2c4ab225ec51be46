// The least that a way across some terrain can cost.
#pragma once

#include <algorithm>
#include <queue>
#include <utility>

#include "gridreach/geometry.h"
#include "gridreach/limits.h"

namespace gridreach {

// The least cost times the distance is a floor, but one very cheap cell makes it useless. So there
// is a second. A few small places that are cheaper than `usual` are set aside, and a way can gain
// at most `free_length` in them all. The rest of its distance costs at least `usual`.
class CostFloor {
 public:
  explicit CostFloor(const Rect& bounds)
      : most_free_(static_cast<double>(bounds.width() + bounds.height()) / 16) {}

  // Every usable cell must come in some place.
  void Add(const Rect& place, double cost) {
    if (cost >= usual_) return;
    least_ = std::min(least_, cost);
    const auto across = static_cast<double>(place.width() + place.height() + 2);  // In and out too.
    set_aside_.emplace(cost, across);
    free_length_ += across;
    while (!set_aside_.empty() && (free_length_ > most_free_ || set_aside_.top().first == usual_)) {
      usual_ = set_aside_.top().first;
      free_length_ -= set_aside_.top().second;
      set_aside_.pop();
    }
  }

  double least() const { return least_; }
  double usual() const { return usual_; }
  double free_length() const { return free_length_; }

  // How far, over open ground, a way that costs this much can get at most.
  double Furthest(double cost) const {
    return std::min(cost / least_, cost / usual_ + free_length_);
  }

 private:
  double most_free_;
  double least_ = kMaxCost;
  double usual_ = kMaxCost;
  double free_length_ = 0;
  std::priority_queue<std::pair<double, double>> set_aside_;  // Costs and lengths, dearest first.
};

}  // namespace gridreach
