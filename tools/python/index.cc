#include "base/parallel.h"
#include "base/status.h"
#include "bindings.h"
#include "map/checks.h"

namespace gridreach::python {
namespace {

using Self = IndexWithFinder;

// What `convert` makes of each pair's outcome. Pairs are read a few at a time, to stay in the
// cache.
template <typename T, typename Convert>
py::array_t<T> ReachAll(const Index& index, const Pairs& pairs, int threads, Convert convert) {
  py::array_t<T> result(static_cast<py::ssize_t>(pairs.size()));
  T* const out = result.mutable_data();
  const auto answer = [&](Slice slice) -> absl::Status {
    constexpr size_t kFew = 1024;
    std::array<Query, kFew> queries;
    std::array<Outcome, kFew> outcomes{};
    for (size_t first = slice.begin; first < slice.end; first += kFew) {
      const size_t count = std::min(kFew, slice.end - first);
      GR_TRY(pairs.Read(first, {queries.data(), count}));
      GR_TRY(index.Reach({queries.data(), count}, {outcomes.data(), count}, 1));
      std::transform(outcomes.begin(), outcomes.begin() + count, out + first, convert);
    }
    return absl::OkStatus();
  };
  Call([&] { return ParallelFor("reach", pairs.size(), 1 << 14, threads, answer); });
  return result;
}

py::object Reachable(const Self& self, const py::object& start, const py::object& goal,
                     int threads) {
  const Pairs pairs(start, goal);
  const py::array_t<bool> result = ReachAll<bool>(
      self.index, pairs, threads, [](Outcome o) { return o == Outcome::kReachable; });
  return pairs.is_single() ? result.attr("item")() : py::object(result);
}

py::object Status(const Self& self, const py::object& start, const py::object& goal, int threads) {
  const Pairs pairs(start, goal);
  const py::array_t<uint8_t> codes = ReachAll<uint8_t>(
      self.index, pairs, threads, [](Outcome o) { return static_cast<uint8_t>(o); });
  if (pairs.is_single()) return py::str(Name(static_cast<Outcome>(codes.at(0))));
  py::list names;
  for (int i = 0; i <= static_cast<int>(Outcome::kReachable); ++i)
    names.append(Name(static_cast<Outcome>(i)));
  return py::module_::import("numpy").attr("array")(names)[codes];
}

py::object RegionIds(const Self& self, const py::object& points) {
  const Coordinates given(points);
  const std::vector<int64_t> ids =
      Call([&, cells = given.Points()] { return self.index.RegionIds(cells); });
  return given.is_single() ? py::cast(ids[0]) : py::array_t<int64_t>(std::ssize(ids), ids.data());
}

std::vector<Region> Regions(const Self& self) {
  const std::span<const Region> regions = Call([&] { return self.index.Regions(); });
  return {regions.begin(), regions.end()};
}

Path FindPath(Self& self, Point start, Point goal, const py::kwargs& keywords) {
  const PathOptions options = PathOptionsOf(keywords);
  std::shared_ptr<PathFinder> finder = std::move(self.finder);
  if (finder == nullptr || options != self.finder_options) {
    finder = std::make_shared<PathFinder>(self.index, options);
  }
  Path path = Call([&] { return finder->Find(start, goal); });
  self.finder = std::move(finder);
  self.finder_options = options;
  return path;
}

std::vector<Path> FindAll(const Self& self, const Pairs& pairs, int threads,
                          const PathOptions& options) {
  return Call([&, queries = pairs.Queries()] {
    return PathBatch(self.index, options, threads).Find(queries);
  });
}

std::vector<Path> FindPaths(const Self& self, const py::object& starts, const py::object& goals,
                            int threads, const py::kwargs& keywords) {
  return FindAll(self, {starts, goals}, threads, PathOptionsOf(keywords));
}

py::array_t<double> FindLengths(const Self& self, const py::object& starts, const py::object& goals,
                                int threads, const py::kwargs& keywords) {
  PathOptions options = PathOptionsOf(keywords);
  options.waypoints = false;
  const std::vector<Path> paths = FindAll(self, {starts, goals}, threads, options);
  py::array_t<double> lengths(std::ssize(paths));
  std::ranges::transform(paths, lengths.mutable_data(), &Path::length);
  return lengths;
}

Picture DrawIndex(const Self& self, std::optional<Point> start, std::optional<Point> goal,
                  std::optional<Rect> window, std::optional<int32_t> width, bool rooms,
                  const py::kwargs& keywords) {
  if (start.has_value() != goal.has_value())
    throw py::type_error("give both a start and a goal, or neither");
  DrawOptions options = {.window = window, .width = width, .layers = {.rooms = rooms}};
  const PathOptions path = PathOptionsOf(keywords);
  if (start && goal) {
    options.overlays = Call([&] { return OverlaysOf(self.index, {*start, *goal}, path); });
  }
  return Call([&] { return Draw(self.index, options); });
}

Self Open(const std::filesystem::path& path, const py::kwargs& keywords) {
  const ReadOptions options = ReadOptionsOf(keywords, kModel | kFile);
  return {Call([&] { return OpenIndex(path, options); })};
}

py::bytes Encode(const Self& self) {
  return Call([&] { return absl::StatusOr<std::string>(EncodeIndex(self.index)); });
}

Self Decode(const py::bytes& bytes) {
  return {Call([view = std::string_view(bytes)] { return DecodeIndex(view); })};
}

}  // namespace

void BindIndex(py::module_& module) {
  py::class_<Self>(module, "Index", R"(Answers questions about a fixed map. Threads may share it.

Points are (x, y) and count cells. Where a method takes arrays of shape (n, 2), one end may be a
single point. `threads=0` means one a core. It pickles as the bytes of its .gri file.)")
      .def(py::init([](const SharedMap& map, const py::kwargs& keywords) {
             return Self{BuildFrom<Index>(map, keywords)};
           }),
           "map"_a,
           "Keywords: diagonal ('never', 'clear', 'graze' or 'squeeze'), diagonal_cost ('sqrt2' or "
           "1), agent, radius (in metres on a ROS map) and max_rooms.")
      .def_static("open", Open, "path"_a,
                  "Reads a file and builds, or maps a .gri into memory. Takes the keywords of both "
                  "Map.read() and Index().")
      .def("reachable", Reachable, "start"_a, "goal"_a, py::kw_only(), "threads"_a = 0,
           "Whether the start can reach the goal: a bool, or an array of them.")
      .def("status", Status, "start"_a, "goal"_a, py::kw_only(), "threads"_a = 0,
           "The first that applies of 'start-outside', 'goal-outside', 'start-blocked', "
           "'goal-blocked', 'unreachable' and 'reachable'; or an array of them.")
      .def("regions", Regions, "Every region, largest first.")
      .def("region_ids", RegionIds, "points"_a,
           "Each point's place in regions(), or -1 if it is blocked or outside.")
      .def("path", FindPath, "start"_a, "goal"_a,
           "A shortest path. Keywords: method, nearest and max_search_memory.")
      .def("paths", FindPaths, "starts"_a, "goals"_a, py::kw_only(), "threads"_a = 0,
           "A list with a path for each pair. Takes the keywords of path().")
      .def("lengths", FindLengths, "starts"_a, "goals"_a, py::kw_only(), "threads"_a = 0,
           "Only the lengths of paths(), which is faster: inf where there is no path.")
      .def(
          "wall",
          [](const Self& self, Point start, Point goal) {
            return Call([&] { return self.index.FindWall(start, goal); });
          },
          "start"_a, "goal"_a,
          "What separates the points, or None unless the status is 'unreachable'.")
      .def(
          "nearest",
          [](const Self& self, Point start, Point goal) {
            return Call([&] { return self.index.Nearest(start, goal); });
          },
          "start"_a, "goal"_a,
          "The cell closest to the goal that the start can reach, or None if the start is not "
          "usable.")
      .def("draw", DrawIndex, "start"_a = py::none(), "goal"_a = py::none(), py::kw_only(),
           "window"_a = py::none(), "width"_a = py::none(), "rooms"_a = false,
           "A picture, with the path or the wall between two points if they are given.")
      .def(
          "save",
          [](const Self& self, const std::filesystem::path& path) {
            Call([&] { return Save(self.index, path); });
          },
          "path"_a,
          "Writes a saved index if the name ends in .gri, and otherwise an obstacle list.")
      .def(
          "to_map", [](const Self& self) { return SharedMap(self.index.ToMap()); },
          "The map that it was built from.")
      .def_property_readonly("bounds", [](const Self& self) { return self.index.bounds(); })
      .def_property_readonly(
          "frame", [](const Self& self) { return self.index.legend().frame; }, "For a ROS map.")
      .def(py::pickle(&Encode, &Decode))
      .def("_repr_png_", [](const Self& self) { return Preview(self.index); })
      .def("__repr__", [](const Self& self) {
        return absl::StrCat("<gridreach.Index ", ToString(self.index.bounds()), ", ",
                            self.index.region_count(), " regions, diagonal ",
                            Name(self.index.model().diagonal), ">");
      });
}

}  // namespace gridreach::python
