// What the planner, batches and fields ask of a method: sparse, dense or patches.

#pragma once

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "gridreach/field.h"
#include "map/waypoints.h"
#include "paths/metric.h"

namespace gridreach {

struct IndexData;

// A shortest path, as a method gives it.
struct Way {
  Length length;
  Waypoints waypoints;  // May be left empty if they were not asked for.
  std::vector<LinkTaken> links;
};

// Which of several shortest paths to give. Each is a rule for walking back from the goal.
enum class Manner : uint8_t {
  kKeepHeading,  // For as long as that stays shortest. It makes few turns.
  // Along the row wherever that is shortest, then upright, then diagonally. The path then hardly
  // moves when a small obstacle is added, so a local search needs few rounds; but it follows every
  // step of a slanting shore.
  kStraightFirst,
};

// What a flood starts from. There is at least one source. Each is inside the bounds and has a
// usable cell, and its other cells count for nothing. They may overlap.
struct Sources {
  std::span<const Rect> rects;
  std::span<const double> starts;  // The length at each. Empty if all are 0.

  size_t size() const { return rects.size(); }
  double StartOf(size_t source) const { return starts.empty() ? 0 : starts[source]; }
};

// One thread's scratch space for paths between two cells.
class Search {
 public:
  virtual ~Search() = default;

  // `from` must be able to reach `to`. The answer must not depend on earlier calls.
  virtual absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) = 0;

  // The same to each of `goals`. A method may share work between them.
  virtual absl::StatusOr<std::vector<Way>> FindEach(Point from, std::span<const Point> goals,
                                                    bool with_waypoints);

  // The work of all calls so far, in the unit of work.h.
  virtual int64_t work() const = 0;
};

// What a flood leaves behind. Thread-safe.
class Distances {
 public:
  struct Nearest {
    static constexpr int32_t kNone = -1;

    Length length;
    int32_t source = kNone;  // Its place among the flood's sources.
  };

  virtual ~Distances() = default;

  // Each point must be usable. One that no source reaches gets kNone, and one that is past the
  // limit gets that or its true length.
  virtual void Find(std::span<const Point> points, std::span<Nearest> found) const = 0;

  // The waypoints from `point`, which is within the limit, to the source that Find gives for it. So
  // for an outward flood they are in reverse.
  virtual absl::StatusOr<Waypoints> Trace(Point point) const = 0;
  // The same, with its length and its links.
  virtual absl::StatusOr<Way> TraceWay(Point point) const;

  // As Field::Fill, with a checked window. Cells past the limit get any length that is past it too.
  virtual absl::Status Fill(const Rect& window, std::span<double> lengths) const = 0;
};

// A flood's way for a point within its limit, from its start to its goal.
absl::StatusOr<Way> WayAt(const Distances& flood, Point point, Direction direction,
                          bool with_waypoints);

// A method, set up for one index, which must outlive it and all that it makes. Threads may share
// its const calls.
class Searcher {
 public:
  virtual ~Searcher() = default;

  virtual std::unique_ptr<Search> NewSearch() const = 0;

  // `limit` may be infinite. With starts, lengths are exact only up to rounding.
  virtual absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                                 Direction direction,
                                                                 double limit) const = 0;

  // About what a flood without a limit costs, in the unit of Search::work.
  virtual double FloodWork() const = 0;

  // Says that searches, past and to come, will take about `work` in all, such as one from `hard`.
  // If landmarks would repay their floods, it makes them, for its Searches old and new. No Search
  // is running.
  virtual absl::Status Expect(double work, Point hard, int threads) = 0;
};

// Sets up the method that ChooseMethod gives. `max_bytes` is for each search or flood.
absl::StatusOr<std::unique_ptr<Searcher>> MakeSearcher(const Index& index, Method asked,
                                                       int64_t max_bytes,
                                                       Manner manner = Manner::kKeepHeading);

absl::Status SearchMemoryError(int64_t max_bytes);

}  // namespace gridreach
