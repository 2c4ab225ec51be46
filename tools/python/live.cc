#include <mutex>

#include "bindings.h"

namespace gridreach::python {
namespace {

// Calls run without the GIL, so they take turns by a lock.
class LockedLive {
 public:
  LockedLive(const SharedMap& map, const py::kwargs& keywords)
      : live_(BuildFrom<LiveIndex>(map, keywords)) {}

  LockedLive(const IndexWithFinder& from, const py::kwargs& keywords)
      : live_(BuildFrom<LiveIndex>(SharedMap(from.index.ToMap()), keywords, from.index.model())) {}

  void Block(Rect rect) { With(&LiveIndex::Block, rect); }
  void Clear(Rect rect) { With(&LiveIndex::Clear, rect); }
  bool WouldCut(Rect rect, Point start, Point goal) {
    return With(&LiveIndex::WouldCut, rect, start, goal);
  }
  IndexWithFinder Snapshot() { return {With(&LiveIndex::Snapshot)}; }
  bool Reachable(Point start, Point goal) { return Reach(start, goal) == Outcome::kReachable; }
  const char* Status(Point start, Point goal) { return Name(Reach(start, goal)); }

 private:
  template <typename Result, typename... Parameters, typename... Arguments>
  auto With(Result (LiveIndex::*method)(Parameters...), Arguments... arguments)
      -> decltype(Unwrap(std::declval<Result>())) {
    return Call([&] {
      const std::lock_guard lock(mutex_);
      return (live_.*method)(arguments...);
    });
  }

  Outcome Reach(Point start, Point goal) {
    const py::gil_scoped_release release;
    const std::lock_guard lock(mutex_);
    return live_.Reach(start, goal);
  }

  LiveIndex live_;
  std::mutex mutex_;
};

}  // namespace

void BindLive(py::module_& module) {
  py::class_<LockedLive>(module, "LiveIndex",
                         "Reachability on a map that changes. Points are (x, y).")
      .def(py::init<const SharedMap&, const py::kwargs&>(), "map"_a,
           "Takes the keywords of Index(). Edits do not change `map`.")
      .def(py::init<const IndexWithFinder&, const py::kwargs&>(), "map"_a,
           "From an Index, whose movement rules are then the defaults.")
      .def("block", &LockedLive::Block, "place"_a,
           "Blocks a cell (x, y) or a rectangle (x1, y1, x2, y2).")
      .def("clear", &LockedLive::Clear, "place"_a,
           "Frees a cell or a rectangle, also inside a bigger obstacle.")
      .def("reachable", &LockedLive::Reachable, "start"_a, "goal"_a,
           "Whether the start can reach the goal now.")
      .def("status", &LockedLive::Status, "start"_a, "goal"_a, "As Index.status(), for one pair.")
      .def("would_cut", &LockedLive::WouldCut, "place"_a, "start"_a, "goal"_a,
           "Whether the start can reach the goal now, and could not if `place` were blocked.")
      .def("snapshot", &LockedLive::Snapshot,
           "An Index of the map as it is now, for paths, pictures and saving. The first call after "
           "any run of edits builds it.");
}

}  // namespace gridreach::python
