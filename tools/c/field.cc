#include "world.h"

struct gr_field {
  const gridreach::Field field;
  const gridreach::Units units;
  const int threads;

  // What outputs point at.
  gridreach::c::PathList paths;
  std::vector<double> array;
};

namespace gridreach::c {
namespace {

Points Snapped(const gr_field& self, Points points) {
  Ok(self.field.Snap(points, self.threads));
  return points;
}

// Fills in what a path knows only from its field.
void NameSource(const Field& field, Point point, Point snapped, gr_path& path) {
  const int32_t source = path.goal;
  const Rect& rect = field.source_rects()[source];
  const Point cell = field.sources()[source];
  const Point given = rect.area() == 1 ? rect.low() : cell;
  if (field.options().direction == Direction::kInward) {
    path.snapped = SnappedEnds({point, given}, {snapped, cell});
  } else {
    path.snapped = SnappedEnds({given, point}, {cell, snapped});
    path.start = source;
    path.goal = 0;
  }
}

}  // namespace

extern "C" {

gr_result gr_field_new(gr_world* world, const double* sources, size_t count, size_t row_size,
                       int32_t inward, const char* options, gr_field** field) {
  return Guard([&] {
    Given(field, "field") = nullptr;
    const auto& [request, units, map] = Given(world, "world").Set(Op::kField, options);
    const FieldOptions how =
        request.FieldOptionsIn(units, inward != 0 ? Direction::kInward : Direction::kOutward);
    const Field made = Ok(map->BuildFieldFromRects(RectsOf(units, sources, count, row_size), how));
    *field = new gr_field{made, units, request.read.threads};
  });
}

void gr_field_free(gr_field* field) { delete field; }

gr_result gr_field_unusable(gr_field* field, const int32_t** sources, size_t* count) {
  return Guard([&] {
    const std::span<const int32_t> unusable = Given(field, "field").field.unusable_sources();
    Given(sources, "sources") = unusable.data();
    Given(count, "count") = unusable.size();
  });
}

gr_result gr_field_read(gr_field* field, const double* points, size_t count, double* lengths,
                        int32_t* sources, uint8_t* statuses) {
  return Guard([&] {
    const gr_field& self = Given(field, "field");
    const Points cells = Snapped(self, PointsOf(self.units, points, "points", count));
    std::vector<Reading> readings(count);
    Ok(self.field.Read(cells, readings, self.threads));
    for (size_t i = 0; i < count; ++i) {
      if (lengths != nullptr) lengths[i] = readings[i].length * self.units.cell_size();
      if (sources != nullptr) sources[i] = readings[i].source;
      if (statuses != nullptr) statuses[i] = static_cast<uint8_t>(readings[i].outcome);
    }
  });
}

gr_result gr_field_paths(gr_field* field, const double* points, size_t count, int32_t with_cells,
                         const gr_path** paths) {
  return Guard([&] {
    gr_field& self = Given(field, "field");
    Given(paths, "paths");
    const Points given = PointsOf(self.units, points, "points", count);
    const Points cells = Snapped(self, given);
    self.paths.Clear();
    for (size_t i = 0; i < count; ++i) {
      const Path path = Ok(self.field.PathAt(cells[i]));
      gr_path& record = self.paths.Add(path, self.units, self.field.legend(), with_cells != 0);
      if (path.found()) NameSource(self.field, given[i], cells[i], record);
    }
    *paths = self.paths.Finish(self.units);
  });
}

gr_result gr_field_array(gr_field* field, const char* window, gr_grid* lengths) {
  return Guard([&] {
    gr_field& self = Given(field, "field");
    const Rect cells = WindowOf(window, self.units, self.field.bounds());
    const std::span<double> values = MakeGrid(cells, self.array, Given(lengths, "lengths"));
    Ok(self.field.Fill(cells, values));
    for (double& length : values) length *= self.units.cell_size();
  });
}

}  // extern "C"
}  // namespace gridreach::c
