// Making, editing and saving maps.

#include "absl/strings/str_cat.h"
#include "bindings.h"

namespace gridreach::python {
namespace {

using Self = Locked<Map>;

std::span<const uint8_t> BytesOf(const Dense<bool>& mask) {
  return {reinterpret_cast<const uint8_t*>(mask.data()), static_cast<size_t>(mask.size())};
}

Self WithFrame(Map map, const std::optional<Frame>& frame) {
  map.legend().frame = frame;
  return Self(std::move(map));
}

// Those wholly outside usually mean swapped axes, so they are an error unless `clip` drops them.
template <typename T>
std::vector<Rect> RectsIn(const T& map, const Coordinates& places, bool clip) {
  std::vector<Rect> rects = places.Rects();
  for (const Rect& r : rects) {
    if (clip || r.Overlaps(map.bounds())) continue;
    throw py::value_error(absl::StrCat(map.legend().CheckMeets(map.bounds(), r).message(),
                                       "; points are (x, y), and clip=True drops what is outside"));
  }
  return rects;
}

using Group = const std::string&;

void CheckNoGroup(Group group) {
  if (!group.empty())
    throw py::value_error("group= is for a LiveIndex; a Map only gains obstacles");
}

absl::Status BlockIn(Map& map, std::span<const Rect> rects, Group group) {
  CheckNoGroup(group);
  return InChunks(rects.size(), 4 * kChunk, [&](size_t first, size_t count) {
    map.BlockAll(rects.subspan(first, count));
    return absl::OkStatus();
  });
}
absl::Status BlockIn(LiveIndex& live, std::span<const Rect> rects, Group group) {
  return live.BlockAll(rects, group);
}

absl::Status AddZonesTo(Map& map, std::span<const Zone> zones, Group group) {
  CheckNoGroup(group);
  return map.legend().AddZones(map.bounds(), zones);
}
absl::Status AddZonesTo(LiveIndex& live, std::span<const Zone> zones, Group group) {
  return live.AddZones(zones, group);
}

template <typename T, bool kClear = false>
void Edit(Locked<T>& self, const py::object& given, bool clip, Group group) {
  const Coordinates places(given, 0);
  self.Change([&](T& edited) {
    std::vector<Rect> rects = RectsIn(edited, places, clip);
    std::erase_if(rects, [&](const Rect& rect) { return !rect.Overlaps(edited.bounds()); });
    if constexpr (kClear) {
      return edited.ClearAll(rects, group);
    } else {
      return BlockIn(edited, rects, group);
    }
  });
}

// There is one cost for all the places, or one for each. Returns a function of the place.
auto CostsFor(size_t places, const Dense<double>& costs) {
  const size_t step = costs.ndim() > 0 ? 1 : 0;
  if (costs.ndim() > 1 || (step == 1 && std::cmp_not_equal(costs.size(), places))) {
    throw py::value_error("give one cost, or one for each place");
  }
  return [step, cost = costs.data()](size_t place) { return cost[step * place]; };
}

template <typename T>
void SetCost(Locked<T>& self, const py::object& given, const Dense<double>& costs, bool clip,
             Group group) {
  const Coordinates places(given, 0);
  self.Change([&, cost_of = CostsFor(places.size(), costs)](T& edited) {
    std::vector<Zone> zones;
    for (const Rect& rect : RectsIn(edited, places, clip)) {
      zones.push_back({rect, cost_of(zones.size())});
    }
    return AddZonesTo(edited, zones, group);
  });
}

template <typename T>
void AddLinks(Locked<T>& self, const py::object& starts, const py::object& goals,
              const Dense<double>& costs, bool one_way, const std::string& name, Group group) {
  const Pairs pairs(starts, goals);
  self.Change([&, cost_of = CostsFor(pairs.size(), costs)](T& edited) {
    std::vector<Query> buffer;
    std::vector<Link> links;
    for (const auto& [from, to] : pairs.Read(0, pairs.size(), buffer))
      links.push_back({from, to, cost_of(links.size()), one_way, name, group});
    return edited.AddLinks(links);
  });
}

Self Stack(const std::vector<const Self*>& floors) {
  std::vector<Map> maps;
  maps.reserve(floors.size());
  for (const Self* floor : floors) maps.push_back(floor->Read([](const Map& m) { return Ok(m); }));
  return Self(Call([&] { return Map::Stack(maps); }));
}

void BindLiveEdits(py::class_<Locked<LiveIndex>>& type) {
  using Live = Locked<LiveIndex>;
  type.def("block", Edit<LiveIndex>).def("clear", Edit<LiveIndex, true>);
  type.def("set_cost", SetCost<LiveIndex>);
  type.def("link", AddLinks<LiveIndex>).def("links", LinksOf<LiveIndex>);
  type.def("set_tiles", [](Live& self, const Dense<bool>& tiles, Point origin, Group group) {
    self.Change([&](LiveIndex& live) {
      return live.SetTiles(BytesOf(tiles), tiles.shape(1), tiles.shape(0), origin, group);
    });
  });
  type.def("along_path", [](const Live& self, const Path& path, int32_t spacing) {
    return ArrayOf(self.Read([&](const LiveIndex& live) {
      return live.CellsAlong(path.waypoints(), spacing, path.links());
    }));
  });
  type.def("along_legs", [](const Live& self, const py::object& given, int32_t spacing) {
    const std::vector<Point> waypoints = Coordinates(given).Points();
    return ArrayOf(
        self.Read([&](const LiveIndex& live) { return live.CellsAlong(waypoints, spacing); }));
  });
  type.def("remove", [](Live& self, Group group) {
    self.Change([&](LiveIndex& live) { return live.Remove(group); });
  });
  type.def("groups", [](Live& self) {
    py::list names;
    for (const std::string& name : self.Change([](LiveIndex& live) { return Ok(live.Groups()); }))
      names.append(TextFrom(name));
    return names;
  });
}

template <typename Cost>
void SetCosts(Self& self, const Dense<Cost>& costs) {
  const std::span values(costs.data(), costs.size());
  self.Change([&](Map& map) {
    return map.SetCosts(CostRaster(std::vector<Cost>(values.begin(), values.end())));
  });
}

py::tuple ZonesOf(const Self& self) {
  std::vector<Rect> rects;
  std::vector<double> costs;
  self.Read([&](const Map& map) {
    if (map.legend().zones == nullptr) return absl::OkStatus();
    for (const auto& [rect, cost] : *map.legend().zones)
      rects.push_back(rect), costs.push_back(cost);
    return absl::OkStatus();
  });
  return py::make_tuple(ArrayOf(rects), py::array_t<double>(std::ssize(costs), costs.data()));
}

}  // namespace

void CheckSave(const ReadReport* read, const File& path, const Legend& legend) {
  if (read == nullptr) return;
  const bool loses = (legend.groups || legend.links) && FormatOfName(path) != Format::kIndex;
  Unwrap(loses ? read->CheckOutput(path) : read->CheckMapOutput(path));
}

void BindMaps(py::module_& module) {
  py::class_<ReadReport>(module, "ReadReport")
      .def(py::init())
      .def("check",
           [](const ReadReport& self, const File& path) { Unwrap(self.CheckOutput(path)); })
      .def("add", [](ReadReport& self, const ReadReport& other) {
        for (const ReadReport::File& file : other.files()) self.AddFile(file.path);
      });

  py::class_<Self>(module, "Map")
      .def(py::init([](const Request& request, std::optional<Frame> frame) {
        return WithFrame(Map(request.read.bounds.value()), frame);
      }))
      .def("block", Edit<Map>)
      .def("set_cost", SetCost<Map>)
      .def("set_float_costs", SetCosts<float>)
      .def("set_costs", SetCosts<double>)
      .def("link", AddLinks<Map>)
      .def("links", LinksOf<Map>)
      .def("zones", ZonesOf)
      .def("rects",
           [](const Self& self) {
             return ArrayOf(self.Read([](const Map& map) { return Ok(map.ToRects()); }));
           })
      .def("count",
           [](const Self& self) {
             return self.Read([](const Map& map) { return Ok(map.obstacle_count()); });
           })
      .def("mask",
           [](const Self& self, Rect window) {
             return ArrayOver<bool, uint8_t>(window, [&](std::span<uint8_t> blocked) {
               self.Read([&](const Map& map) { return map.ToMask(window, blocked); });
             });
           })
      .def("save",
           [](const Self& self, const File& path, const ReadReport* read) {
             self.Read([&](const Map& map) {
               CheckSave(read, path, map.legend());
               return SaveMap(map, path);
             });
           })
      .def("legend", [](const Self& self) { return LegendOf(self->bounds(), self->legend()); });

  module.def("from_mask", [](const Dense<bool>& mask, std::optional<Frame> frame) {
    const auto make = [&] { return Map::FromMask(BytesOf(mask), mask.shape(1), mask.shape(0)); };
    return WithFrame(Call(make), frame);
  });
  module.def("outline", [](const Dense<bool>& mask, Point corner) {
    return ArrayOf(
        Call([&] { return OutlineOfMask(BytesOf(mask), mask.shape(1), mask.shape(0), corner); }));
  });
  module.def("stack", Stack);
  module.def("read_map", [](const File& path, Request request, ReadReport& report) {
    request.read.report = &report;
    return Self(Call([&] { return ReadMap(path, request.read); }).map);
  });
  module.def("generate", [](const std::string& kind, Request request) {
    request.generate.width = request.size.value().x2 + 1;
    request.generate.height = request.size.value().y2 + 1;
    return Self(Call([&] { return Generate(kind, request.generate); }));
  });

  py::class_<Locked<LiveIndex>> live(module, "Live");
  BindLiveEdits(live);
  BindQuestions(module, live);
}

}  // namespace gridreach::python
