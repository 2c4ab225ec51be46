// Indexes, and what can be asked of them.

#include "bindings.h"
#include "gridreach/weak_points.h"

namespace gridreach::python {
namespace {

using Live = Locked<LiveIndex>;

// An Index, and a PathFinder that is kept between calls for the sake of its memory.
struct Built {
  Index index;
  std::shared_ptr<PathFinder> finder;  // Null while a thread is using it.
  PathOptions finder_options;
};

// Each pair's outcome as a number, or for a single pair a plain one. `with` runs a function of an
// Index or a LiveIndex as a Call.
py::object ReachAll(const Pairs& pairs, int threads, const auto& with) {
  std::vector<Query> buffer;
  if (pairs.is_single()) {
    const Query query = pairs.Read(0, 1, buffer)[0];
    return py::int_(with([&](const auto& index) {
      return Ok(int{std::bit_cast<uint8_t>(index.Reach(query.from, query.to))});
    }));
  }
  py::array_t<uint8_t> codes(static_cast<py::ssize_t>(pairs.size()));
  auto* outcomes = reinterpret_cast<Outcome*>(codes.mutable_data());
  with([&](const auto& index) {
    // One thread reads so few at a time that they stay in the cache.
    return InChunks(pairs.size(), threads == 1 ? 1024 : kChunk, [&](size_t first, size_t count) {
      return index.Reach(pairs.Read(first, count, buffer), {outcomes + first, count}, threads);
    });
  });
  return codes;
}

// Gives ReachAll lines of sight in place of reachability.
template <typename T>
struct Sight {
  Outcome Reach(Point from, Point to) const { return map.Visible(from, to); }
  absl::Status Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                     int threads) const {
    return map.Visible(queries, outcomes, threads);
  }
  T& map;
};

Path FindClosest(Built& self, const Coordinates& starts, const Coordinates& goals,
                 const PathOptions& options) {
  std::shared_ptr<PathFinder> finder = std::move(self.finder);
  Path path = Call([&, stale = options != self.finder_options] {
    if (finder == nullptr || stale) finder = std::make_shared<PathFinder>(self.index, options);
    return finder->FindBetween(starts.Points(), goals.Points());
  });
  self.finder = std::move(finder);
  self.finder_options = options;
  return path;
}

// A list of paths, or without `waypoints` an array of their lengths.
py::object FindAll(const Pairs& pairs, PathOptions options, bool waypoints, const auto& new_batch) {
  options.waypoints = waypoints;
  PathBatch batch = new_batch(options);
  std::vector<Path> paths;
  py::array_t<double> lengths(static_cast<py::ssize_t>(pairs.size()));
  Call([&, out = lengths.mutable_data()] {
    std::vector<Query> buffer;
    return InChunks(pairs.size(), kChunk, [&](size_t first, size_t count) {
      std::vector<Path> found = Unwrap(batch.Find(pairs.Read(first, count, buffer)));
      std::ranges::transform(found, out + first, &Path::length);
      if (waypoints) std::ranges::move(found, std::back_inserter(paths));
      return absl::OkStatus();
    });
  });
  return waypoints ? py::cast(std::move(paths)) : lengths;
}

// A row of a start and a goal for each pair.
py::array SnapAll(const Pairs& pairs, Snapper snapper) {
  return ArrayOf(Call([&] {
    std::vector<Query> buffer;
    const std::span<const Query> given = pairs.Read(0, pairs.size(), buffer);
    std::vector<Query> ends(given.begin(), given.end());
    Unwrap(snapper.SnapAll(ends));
    return Ok(std::move(ends));
  }));
}

// Whether each of a path's two ends moved, and where it is then.
py::tuple SnapEnds(const Coordinates& starts, const Coordinates& goals, Snapper snapper) {
  const std::array given = {starts.Points(), goals.Points()};
  std::array ends = given;
  Call([&] { return snapper.SnapEnds(ends[0], ends[1]); });
  return py::make_tuple(ends[0][0], ends[1][0], ends[0] != given[0], ends[1] != given[1]);
}

py::array CellsOfPath(const Path& path) {
  const int64_t count = path.cell_count();
  py::array_t<int64_t> cells({count, int64_t{2}});
  Call([&, out = cells.mutable_data()] {
    SignalWatcher watcher;
    size_t done = 0;
    path.ForEachCell([&](Point cell) {
      out[done++] = cell.x, out[done++] = cell.y;
      return done % kChunk != 0 || watcher.OnProgress("", 0, 0);
    });
    return absl::OkStatus();
  });
  return cells;
}

// One value a point. `read` gives those of a part of them.
template <typename T>
py::array ForPoints(const py::object& given, const auto& read) {
  const Coordinates points(given);
  py::array_t<T> values(points.is_single() ? std::vector<size_t>() : std::vector{points.size()});
  Call([&, out = values.mutable_data()] {
    return InChunks(points.size(), kChunk, [&](size_t first, size_t count) {
      std::ranges::copy(read(points.Points(first, count)), out + first);
      return absl::OkStatus();
    });
  });
  return values;
}

template <typename T, auto kMember>
py::array ReadField(const Field& field, const py::object& points, int threads) {
  return ForPoints<T>(points, [&](std::vector<Point> part) {
    Unwrap(field.Snap(part, threads));
    std::vector<Reading> readings(part.size());
    Unwrap(field.Read(part, readings, threads));
    std::vector<T> values(part.size());
    std::ranges::transform(readings, values.begin(),
                           [](auto& r) { return static_cast<T>(r.*kMember); });
    return values;
  });
}

// A row of cells, bounds and sample for each.
py::array RowsOf(std::span<const Region> regions) {
  py::array_t<int64_t> rows({regions.size(), size_t{7}});
  int64_t* out = rows.mutable_data();
  for (const auto& [cells, b, sample] : regions) {
    out = std::ranges::copy(
              std::array<int64_t, 7>{cells, b.x1, b.y1, b.x2, b.y2, sample.x, sample.y}, out)
              .out;
  }
  return rows;
}

using Ends = std::optional<std::pair<Point, Point>>;

std::vector<Rect> CutsOf(const Index& index, const Ends& ends) {
  return Unwrap(ends ? FindCuts(index, ends->first, ends->second) : FindCuts(index));
}

Picture DrawBuilt(const Built& self, const Ends& ends, std::optional<Rect> window,
                  const Field* field, const Request& request, const PathOptions& search,
                  int32_t fit) {
  return Call([&] {
    DrawOptions options = {window, request.width, fit, {.rooms = request.rooms}};
    Overlays& overlays = options.overlays;
    if (ends) overlays = Unwrap(OverlaysOf(self.index, {ends->first, ends->second}, search));
    if (ends && request.breach) {
      overlays.breach =
          Unwrap(FindBreach(self.index, ends->first, ends->second)).value_or(Breach()).rects;
    }
    if (request.cuts) overlays.cuts = CutsOf(self.index, ends);
    if (field != nullptr) overlays.field = *field;
    return Draw(self.index, options);
  });
}

void BindResults(py::module_& module) {
  py::class_<Path>(module, "Path")
      .def("facts",
           [](const Path& self) {
             const auto steps = [&](int64_t count) {
               return self.has_steps() ? std::optional(count) : std::nullopt;
             };
             return py::make_tuple(Name(self.outcome()), self.length(), self.distance(),
                                   steps(self.straight()), steps(self.diagonal()), self.choice(),
                                   self.start_choice(), self.turns(), self.links().size(),
                                   self.nearest());
           })
      .def("waypoints", [](const Path& self) { return ArrayOf(self.waypoints()); })
      .def("links",
           [](const Path& self) {
             py::list links;
             for (const auto& [link, waypoint] : self.links())
               links.append(py::make_tuple(link, waypoint));
             return links;
           })
      .def("cells", CellsOfPath);

  py::class_<Field>(module, "Field")
      .def("unusable",
           [](const Field& self) {
             return std::vector(self.unusable_sources().begin(), self.unusable_sources().end());
           })
      .def("rects",
           [](const Field& self) {
             return ArrayOf(std::vector(self.source_rects().begin(), self.source_rects().end()));
           })
      .def("snap",
           [](const Field& self, Point point) {
             Call([&] { return self.Snap({&point, 1}); });
             return point;
           })
      .def("snapped_source",
           [](const Field& self, size_t place) {
             const Rect& given = self.source_rects()[place];
             const bool moved = given.low() == given.high() && given.low() != self.sources()[place];
             return moved ? std::optional(self.sources()[place]) : std::nullopt;
           })
      .def("lengths", ReadField<double, &Reading::length>)
      .def("sources", ReadField<int64_t, &Reading::source>)
      .def("outcomes", ReadField<uint8_t, &Reading::outcome>)
      .def("path",
           [](const Field& self, Point point) { return Call([&] { return self.PathAt(point); }); })
      .def("fill", [](const Field& self, Rect window) {
        return ArrayOver<double>(window,
                                 [&](auto out) { Call([&] { return self.Fill(window, out); }); });
      });

  py::class_<Picture>(module, "Picture")
      .def("text", &Picture::ToText)
      .def("png",
           [](const Picture& self) { return py::bytes(Call([&] { return EncodePng(self); })); })
      .def("save",
           [](const Picture& self, const File& path) { Call([&] { return SavePng(self, path); }); })
      .def("array", [](const Picture& self) {
        return py::array_t<uint8_t>({self.height, self.width, 3}, &self.colours.front().red);
      });
}

void BindIndex(py::module_& module) {
  using Any = const py::object&;
  py::class_<Built> type(module, "Index");
  type.def(py::init([](const Locked<Map>& map, const Request& request) {
    return Built{map.Read([&](const Map& given) -> absl::StatusOr<Index> {
      const absl::StatusOr<Model> model =
          ChooseModel(request.read, DefaultModel(given.legend()), given.legend());
      if (!model.ok()) return model.status();
      return Index::Build(given, *model, request.read.max_rooms, request.read.threads);
    })};
  }));
  module.def("open_index", [](const File& path, Request request, ReadReport& report) {
    request.read.report = &report;
    return Built{Call([&] { return OpenIndex(path, request.read); })};
  });
  module.def("decode", [](std::string_view bytes) {
    return Built{Call([&] { return DecodeIndex(bytes); })};
  });
  type.def("encode", [](const Built& self) {
    return py::bytes(Call([&] { return Ok(EncodeIndex(self.index)); }));
  });
  type.def("save", [](const Built& self, const File& path, const ReadReport* read) {
    CheckSave(read, path, self.index.legend());
    Call([&] { return Save(self.index, path); });
  });
  type.def("to_map", [](const Built& self) {
    return Locked<Map>(Call([&] { return Ok(self.index.ToMap()); }));
  });
  type.def("legend",
           [](const Built& self) { return LegendOf(self.index.bounds(), self.index.legend()); });
  type.def("links", [](const Built& self) { return Legend{.links = self.index.legend().links}; });
  type.def("facts", [](const Built& self) {
    return std::pair(self.index.region_count(), Name(self.index.model().diagonal));
  });

  type.def("reach", [](const Built& self, Any starts, Any goals, int threads) {
    return ReachAll({starts, goals}, threads,
                    [&](const auto& work) { return Call([&] { return work(self.index); }); });
  });
  type.def("sight", [](const Built& self, Any starts, Any goals, int threads) {
    return ReachAll({starts, goals}, threads, [&](const auto& work) {
      return Call([&] { return work(Sight<const Index>{self.index}); });
    });
  });
  type.def("path", [](Built& self, Any starts, Any goals, const PathOptions& search) {
    return FindClosest(self, Coordinates(starts), Coordinates(goals), search);
  });
  type.def("paths", [](const Built& self, Any starts, Any goals, const PathOptions& search,
                       int threads, bool whole) {
    return FindAll({starts, goals}, search, whole, [&](const PathOptions& options) {
      return Call([&] { return Ok(PathBatch(self.index, options, threads)); });
    });
  });
  type.def("snap_ends", [](const Built& self, Any starts, Any goals, double distance) {
    return SnapEnds(Coordinates(starts), Coordinates(goals),
                    Call([&] { return Ok(Snapper(self.index, distance)); }));
  });
  type.def("snap", [](const Built& self, Any starts, Any goals, double distance, int threads) {
    return SnapAll({starts, goals},
                   Call([&] { return Ok(Snapper(self.index, distance, threads)); }));
  });
  type.def("draw", DrawBuilt);
  type.def("field", [](const Built& self, Any given, const FieldOptions& options) {
    return Call([&, sources = Coordinates(given, 0).Rects()] {
      return Field::FromRects(self.index, sources, options);
    });
  });
  type.def("regions", [](const Built& self, size_t first, size_t most) {
    const std::span<const Region> all = Call([&] { return self.index.Regions(); }).subspan(first);
    return RowsOf(all.first(std::min(most, all.size())));
  });
  type.def("region_ids", [](const Built& self, Any points) {
    return ForPoints<int64_t>(points,
                              [&](const auto& part) { return Unwrap(self.index.RegionIds(part)); });
  });
  type.def("labels", [](const Built& self, Rect window, int threads) {
    return ArrayOver<int32_t>(
        window, [&](auto out) { Call([&] { return self.index.Labels(window, out, threads); }); });
  });
  type.def("nearest", [](const Built& self, Point start, Point goal) {
    return Call([&] { return self.index.Nearest(start, goal); });
  });
  type.def("wall", [](const Built& self, Point start, Point goal) -> py::object {
    const std::optional<Wall> wall = Call([&] { return self.index.FindWall(start, goal); });
    if (!wall) return py::none();
    return py::make_tuple(ArrayOf(wall->rects), wall->cells, wall->bounds, wall->encloses_start,
                          RowsOf({&wall->enclosed, 1}));
  });
  type.def("breach", [](const Built& self, Point start, Point goal) -> py::object {
    const std::optional<Breach> breach = Call([&] { return FindBreach(self.index, start, goal); });
    if (!breach) return py::none();
    return py::make_tuple(ArrayOf(breach->rects), breach->cells, breach->bounds);
  });
  type.def("cuts", [](const Built& self, const Ends& ends) {
    return ArrayOf(Call([&] { return Ok(CutsOf(self.index, ends)); }));
  });
  type.def("pairs", [](const Built& self, const Request& request) {
    const GenerateOptions& options = request.generate;
    return ArrayOf(
        Call([&] { return RandomPairs(self.index, options.count.value(), options.seed); }));
  });
}

void BindLive(py::class_<Live>& type) {
  using Any = const py::object&;
  type.def(py::init([](const Locked<Map>& map, const Request& request) {
    return Live(map.Read([&](const Map& given) {
      const Model model =
          Unwrap(ChooseModel(request.read, DefaultModel(given.legend()), given.legend()));
      return LiveIndex::Build(given, model, request.read.max_rooms);
    }));
  }));
  type.def_static("of_index", [](const Built& earlier, const Request& request) {
    return Live(Call([&]() -> absl::StatusOr<LiveIndex> {
      const Index& index = earlier.index;
      const Model model = Unwrap(ChooseModel(request.read, index.model(), index.legend()));
      if (request.read.max_rooms != kDefaultMaxRooms)
        return LiveIndex::Build(index.ToMap(), model, request.read.max_rooms);
      LiveIndex live(index);
      Unwrap(live.SetModel(model));
      return live;
    }));
  });
  type.def("reach", [](const Live& self, Any starts, Any goals, int threads) {
    return ReachAll({starts, goals}, threads, [&](const auto& work) { return self.Read(work); });
  });
  type.def("sight", [](Live& self, Any starts, Any goals, int threads) {
    return ReachAll({starts, goals}, threads, [&](const auto& work) {
      return self.Change([&](LiveIndex& live) { return work(Sight<LiveIndex>{live}); });
    });
  });
  type.def("path", [](Live& self, Any starts, Any goals, const PathOptions& search) {
    return self.Change([&, from = Coordinates(starts).Points(), to = Coordinates(goals).Points()](
                           LiveIndex& live) { return live.FindBetween(from, to, search); });
  });
  type.def("paths", [](Live& self, Any starts, Any goals, const PathOptions& search, int threads,
                       bool whole) {
    return FindAll({starts, goals}, search, whole, [&](const PathOptions& options) {
      return self.Change([&](LiveIndex& live) { return Ok(live.NewBatch(options, threads)); });
    });
  });
  type.def("snap_ends", [](Live& self, Any starts, Any goals, double distance) {
    return SnapEnds(Coordinates(starts), Coordinates(goals),
                    self.Change([&](LiveIndex& live) { return Ok(live.NewSnapper(distance)); }));
  });
  type.def("snap", [](Live& self, Any starts, Any goals, double distance, int threads) {
    return SnapAll({starts, goals}, self.Change([&](LiveIndex& live) {
      return Ok(live.NewSnapper(distance, threads));
    }));
  });
  type.def("mark", [](Live& self) { self.Change([](LiveIndex& live) { return live.Mark(); }); });
  type.def("undo", [](Live& self) { self.Change([](LiveIndex& live) { return live.Undo(); }); });
  type.def("field", [](Live& self, Any given, const FieldOptions& options) {
    return self.Change([&, sources = Coordinates(given, 0).Rects()](LiveIndex& live) {
      return live.BuildFieldFromRects(sources, options);
    });
  });
  type.def("would_cut", [](Live& self, Any given, Point start, Point goal) {
    return self.Change([&, rects = Coordinates(given, 0).Rects()](LiveIndex& live) {
      return live.WouldCutAll(rects, start, goal);
    });
  });
  type.def("snapshot", [](Live& self) {
    return Built{self.Change([](LiveIndex& live) { return live.Snapshot(); })};
  });
}

}  // namespace

void BindQuestions(py::module_& module, py::class_<Live>& live) {
  BindResults(module);
  BindIndex(module);
  BindLive(live);
}

}  // namespace gridreach::python
