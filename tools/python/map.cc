#include "base/status.h"
#include "bindings.h"
#include "map/checks.h"
#include "map/obstacles.h"

namespace gridreach::python {
namespace {

void Block(SharedMap& map, const py::object& obstacles, bool clip) {
  const Coordinates given(obstacles, 0);
  Unwrap(CheckObstacleCount(static_cast<int64_t>(given.size())));
  const std::vector<Rect> rects = given.Rects();
  for (const Rect& rect : rects) {
    if (clip || rect.Overlaps(map->bounds())) continue;
    Unwrap(Invalid("the obstacle ", ToString(rect), " is outside the bounds ",
                   ToString(map->bounds()), "; points are (x, y), and clip=True drops it"));
  }
  given.columns() == 2 ? map.ToChange().BlockAll(given.Points()) : map.ToChange().BlockAll(rects);
}

SharedMap Make(std::optional<int64_t> width, std::optional<int64_t> height,
               const py::object& bounds, const py::object& cells, const py::object& rects) {
  if (width.has_value() != bounds.is_none() || height.has_value() != bounds.is_none()) {
    throw py::type_error("give a width and a height, or bounds");
  }
  SharedMap map(Map(width && height ? Unwrap(BoundsOfSize(*width, *height)) : BoundsOf(bounds)));
  for (const py::object& obstacles : {cells, rects}) {
    if (!obstacles.is_none()) Block(map, obstacles, /*clip=*/false);
  }
  return map;
}

SharedMap FromMask(const py::object& blocked) {
  const py::array given = py::module_::import("numpy").attr("asarray")(blocked);
  if (given.dtype().kind() != 'b') {
    throw py::type_error("a mask is boolean, with True for an obstacle: pass grid == 1, say");
  }
  if (given.ndim() != 2) throw py::value_error("a mask has two dimensions, indexed [y, x]");
  const py::array_t<bool, py::array::c_style> mask(given);
  const std::span bytes(reinterpret_cast<const uint8_t*>(mask.data()), mask.size());
  return SharedMap(Call([&] { return Map::FromMask(bytes, mask.shape(1), mask.shape(0)); }));
}

SharedMap FromSparse(const py::object& matrix) {
  if (!py::hasattr(matrix, "tocoo"))
    throw py::type_error("expected a SciPy sparse matrix or array");
  const py::object entries = matrix.attr("tocoo")("copy"_a = true);
  entries.attr("sum_duplicates")();
  entries.attr("eliminate_zeros")();
  const auto [height, width] = entries.attr("shape").cast<std::pair<int64_t, int64_t>>();
  const py::object cells = py::module_::import("numpy").attr("column_stack")(
      py::make_tuple(entries.attr("col"), entries.attr("row")));
  return Make(width, height, py::none(), cells, py::none());
}

void SetCosts(SharedMap& map,
              const py::array_t<double, py::array::c_style | py::array::forcecast>& costs) {
  const Rect& bounds = map->bounds();
  if (costs.ndim() != 2 || costs.shape(0) != bounds.height() || costs.shape(1) != bounds.width()) {
    Unwrap(Invalid("costs are indexed [y, x], so their shape must be (", bounds.height(), ", ",
                   bounds.width(), ")"));
  }
  Unwrap(map.ToChange().SetCosts({costs.data(), costs.data() + costs.size()}));
}

SharedMap Read(const std::filesystem::path& path, const py::kwargs& keywords) {
  const ReadOptions options = ReadOptionsOf(keywords, kFile);
  return SharedMap(Call([&] { return ReadMap(path, options); }).map);
}

SharedMap GenerateMap(const std::string& kind, int32_t width, int32_t height,
                      std::optional<int64_t> count, uint64_t seed, bool transpose) {
  return SharedMap(Call([&] { return Generate(kind, {width, height, count, seed, transpose}); }));
}

py::array_t<int64_t> CellsOf(const SharedMap& map) {
  const Obstacles obstacles = Obstacles::Of(*map.Share());
  std::vector<Point> cells(obstacles.cells().size());
  std::ranges::transform(obstacles.cells(), cells.begin(), CellOf);
  return ArrayOf(cells);
}

py::array_t<int64_t> RectsOf(const SharedMap& map) {
  std::vector<Rect> rects(map->rects().begin(), map->rects().end());
  SortRects(rects);
  return ArrayOf(rects);
}

}  // namespace

void BindMap(py::module_& module) {
  py::class_<SharedMap>(module, "Map", R"(A grid and its obstacles. Its size costs nothing.

Points are (x, y): column, then row. Masks and cost arrays are indexed [y, x].
Rectangles are (x1, y1, x2, y2), with both corners included.)")
      .def(py::init(&Make), "width"_a = py::none(), "height"_a = py::none(), py::kw_only(),
           "bounds"_a = py::none(), "cells"_a = py::none(), "rects"_a = py::none(),
           "Takes a size, or bounds: a rectangle or 'open'. Cells and rects are as for block().")
      .def_static("from_mask", FromMask, "blocked"_a,
                  "From a boolean array indexed [y, x], in which True is an obstacle.")
      .def_static("from_sparse", FromSparse, "matrix"_a,
                  "From a SciPy sparse matrix indexed [y, x], whose nonzero entries are obstacles.")
      .def_static("read", Read, "path"_a,
                  "From any file that the command reads. Keywords are its flags: format, size, "
                  "bounds, clip, invert, columns, blocked, costs, unknown and threads.")
      .def("block", Block, "obstacles"_a, py::kw_only(), "clip"_a = false,
           "Adds a cell (x, y), a rectangle, or an array of either. One that is wholly outside the "
           "bounds is an error, unless `clip` drops it.")
      .def("set_costs", SetCosts, "costs"_a,
           "Sets terrain: the positive cost of entering each cell, indexed [y, x].")
      .def(
          "save",
          [](const SharedMap& self, const std::filesystem::path& path) {
            Call([&, map = self.Share()] { return SaveList(*map, path); });
          },
          "path"_a, "Writes an obstacle list. Index.save() writes a .gri.")
      .def_property_readonly("bounds", [](const SharedMap& self) { return self->bounds(); })
      .def_property_readonly("cells", CellsOf, "The obstacles of one cell, as rows of (x, y).")
      .def_property_readonly("rects", RectsOf, "The other obstacles, as rows of (x1, y1, x2, y2).")
      .def_property_readonly(
          "start", [](const SharedMap& self) { return self->legend().start; }, "A picture's S.")
      .def_property_readonly(
          "goal", [](const SharedMap& self) { return self->legend().goal; }, "A picture's E.")
      .def_property_readonly(
          "frame", [](const SharedMap& self) { return self->legend().frame; }, "For a ROS map.")
      .def("_repr_png_", [](const SharedMap& self) { return Preview(BuildFrom<Index>(self, {})); })
      .def("__repr__", [](const SharedMap& self) {
        return absl::StrCat("<gridreach.Map ", ToString(self->bounds()), ", ",
                            self->obstacle_count(), " obstacles>");
      });

  module.def("generate", GenerateMap, "kind"_a, "width"_a, "height"_a, py::kw_only(),
             "count"_a = py::none(), "seed"_a = 1, "transpose"_a = false,
             "A test map: scatter, blocks, rings, clusters, comb, serpentine or maze.");
}

}  // namespace gridreach::python
