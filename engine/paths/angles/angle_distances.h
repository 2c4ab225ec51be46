#pragma once

#include "paths/angles/angle_flood.h"

namespace gridreach {

// Reads a flood at any angle.
class AngleDistances : public Distances {
 public:
  explicit AngleDistances(CornerFlood flood) : flood_(std::move(flood)) {}

  void Find(std::span<const Point> points, std::span<Nearest> found) const override;
  absl::StatusOr<Waypoints> Trace(Point point) const override;
  absl::Status Fill(const Rect& window, std::span<double> lengths) const override;

 private:
  class Painter;

  // The shortest way to a point: within its branch from a source, or else from a bend of the flood
  // to one of the point's own.
  struct Best {
    double length = INFINITY;
    int32_t source = Nearest::kNone;
    const CornerFlood::Source* within = nullptr;
    uint32_t bend = 0;
    uint32_t own_bend = 0;
  };

  absl::Status FillByCells(const Rect& window, std::span<double> lengths) const;
  // Leaves the point's bends in `lookouts`.
  Best BestAt(const Place& place, Lookouts& lookouts) const;

  const CornerFlood flood_;
};

}  // namespace gridreach
