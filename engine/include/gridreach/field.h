// One search for many targets: the exact length between every cell and the nearest of some sources.
//
//   const std::vector<gridreach::Point> bases = {{0, 0}, {500, 90}};
//   const auto field = gridreach::Field::Build(*index, bases, {.limit = 200});
//   const double length = field->Read({40, 30}).length;
//
// A Field is immutable, cheap to copy, and safe to share between threads. By the sparse method it
// costs what the obstacles within its limit cost, never the cells.

#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "gridreach/path.h"

namespace gridreach {

// The two differ in their lengths only on terrain, or with one-way links.
enum class Direction : uint8_t {
  kOutward,  // The sources are starts.
  kInward,   // The sources are goals.
};

struct FieldOptions {
  Direction direction = Direction::kOutward;
  // In cells. A point further than this is Outcome::kTooFar.
  double limit = std::numeric_limits<double>::infinity();
  Method method = Method::kAuto;
  int64_t max_search_memory = kDefaultMaxSearchMemory;
  // In cells. A source that is blocked or outside moves up to this far, to its nearest usable cell.
  // A rectangle cannot move, so one that would have to is an error. See also Field::Snap.
  double snap = 0;
};

// What a field says of one point.
struct Reading {
  // The latest in Outcome's order that any source gives.
  Outcome outcome = Outcome::kUnreachable;
  // The place of a nearest source in the list. -1 unless the outcome is kReachable.
  int32_t source = -1;
  double length = std::numeric_limits<double>::infinity();
};

class Field {
 public:
  // Sources may repeat, and be blocked, outside or in different regions.
  static absl::StatusOr<Field> Build(const Index& index, std::span<const Point> sources,
                                     const FieldOptions& options = {});
  // The same, where a source is all the usable cells of a rectangle. By the sparse method it costs
  // what the obstacles in it cost, at any size. OutlineOfMask turns a mask into rectangles.
  static absl::StatusOr<Field> FromRects(const Index& index, std::span<const Rect> sources,
                                         const FieldOptions& options = {});

  // Moves each point that has no length to the nearest cell that has one, if that is within the
  // options' `snap`. Ties go to the lowest y, then the lowest x. No other call moves a point.
  absl::Status Snap(std::span<Point> points, int threads = 0) const;

  Reading Read(Point point) const;
  // Several times faster than one call a point. `readings` must be as long as `points`.
  absl::Status Read(std::span<const Point> points, std::span<Reading> readings,
                    int threads = 0) const;

  // From the nearest source to `point`; or for an inward field, from `point` to that source.
  absl::StatusOr<Path> PathAt(Point point) const;

  // Sets `lengths`, which has one place a cell of `window`, row by row. The window must be inside
  // the bounds. Where there is no length, it is infinite.
  absl::Status Fill(const Rect& window, std::span<double> lengths) const;

  const Rect& bounds() const;
  const Legend& legend() const;
  // One cell of each source, once snapped. For a rectangle, it is the first that is usable, if any
  // is.
  std::span<const Point> sources() const;
  std::span<const Rect> source_rects() const;
  // The places of those that are wholly blocked or outside, and so give no lengths.
  std::span<const int32_t> unusable_sources() const;
  const FieldOptions& options() const;

 private:
  friend struct FieldData;

  explicit Field(std::shared_ptr<const struct FieldData> data) : data_(std::move(data)) {}

  std::shared_ptr<const FieldData> data_;
};

}  // namespace gridreach
