// Files of queries, and of points.

#include "formats/queries.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "formats/scenario.h"
#include "gridreach/io.h"
#include "text/point_rows.h"

namespace gridreach {
namespace {

constexpr const char* kEastNames = "lon|lng|long|longitude|easting";
constexpr const char* kNorthNames = "lat|latitude|northing";
constexpr const char* kFloorNames = "floor|level|storey|z";
constexpr const char* kStartNames = "from|start";
constexpr const char* kGoalNames = "to|goal|end";

// Each of `firsts` followed by each of `seconds`: "ab|ac" from "a" and "b|c".
std::string Compounds(absl::string_view firsts, absl::string_view seconds) {
  std::string names;
  for (const absl::string_view first : absl::StrSplit(firsts, '|')) {
    for (const absl::string_view second : absl::StrSplit(seconds, '|')) {
      absl::StrAppend(&names, names.empty() ? "" : "|", first, second);
    }
  }
  return names;
}

absl::StatusOr<PointRows> OpenPointRows(LineReader lines, Schema schema, const Units& units,
                                        int threads) {
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  if (units.frame()) GR_TRY(CheckUnits(table));
  return PointRows(std::move(table), units, threads);
}

// On a map without floors, a table may name one floor throughout. Rows on several would be answered
// as if they were on one.
class FloorWatch {
 public:
  // The schema's labels from `first` to before `end` are floors.
  FloorWatch(const Units& units, size_t first, size_t end)
      : first_(first), end_(units.has_floors() ? first : end) {}

  // Rows with a label come one at a time.
  absl::Status Check(const Table& table) {
    for (size_t label = first_; label < end_; ++label) {
      if (!table.has_label(label)) continue;
      if (!floor_) floor_ = std::string(table.label(label));
      if (*floor_ == table.label(label)) continue;
      return Invalid(table.Location(),
                     ": the table has several floors, and the map has one; add the others with "
                     "`floor`, or remove that column");
    }
    return absl::OkStatus();
  }

 private:
  size_t first_;
  size_t end_;
  std::optional<std::string> floor_;
};

class PointQueries : public QueryReader {
 public:
  PointQueries(PointRows reader, const Units& units)
      : reader_(std::move(reader)), floors_(units, 2, 4) {}

  absl::Status Read(size_t count, std::vector<Query>& queries) override {
    const Table& table = reader_.table();
    queries.clear();
    if (table.has_label(0)) names_.from.emplace();
    if (table.has_label(1)) names_.to.emplace();
    while (queries.size() < count) {
      if (taken_ == rows_.size()) {
        taken_ = 0;
        GR_TRY(reader_.Read(rows_));
        if (rows_.empty()) break;
        GR_TRY(floors_.Check(table));
      }
      const auto next =
          std::span(rows_).subspan(taken_, std::min(rows_.size() - taken_, count - queries.size()));
      queries.insert(queries.end(), next.begin(), next.end());
      taken_ += next.size();
      // Rows with a label come one at a time.
      if (names_.from) names_.from->emplace_back(table.label(0));
      if (names_.to) names_.to->emplace_back(table.label(1));
    }
    return absl::OkStatus();
  }

 private:
  PointRows reader_;
  FloorWatch floors_;
  std::vector<Query> rows_;
  size_t taken_ = 0;
};

Schema SchemaOfPoints(const Units& units) {
  return {
      .layouts = {{"x", "y"},
                  units.frame() ? Layout{kEastNames, kNorthNames} : Layout{"col|column", "row"}},
      .labels = {"name", "floor"},
      .widths = {2},
      .advice = "a point is two numbers, and other columns need the header x,y"};
}

// On a map with floors, each row ends with one.
Schema WithFloors(Schema schema, const Units& units, const char* advice) {
  if (!units.has_floors()) return schema;
  for (Layout& layout : schema.layouts) layout.emplace_back(kFloorNames);
  for (size_t& width : schema.widths) ++width;
  schema.advice = absl::StrCat("this map has floors, so a row is ", advice);
  return schema;
}

// A Place is a Point or a Rect. `names` may be null, and is set only if the table has them.
template <typename Place>
absl::StatusOr<std::vector<Place>> ReadPlaces(
    const std::string& path, Schema schema, const Units& units, int threads, Files& files,
    std::optional<std::vector<std::string>>* names = nullptr) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_ASSIGN(PointRows reader, OpenPointRows(std::move(lines), std::move(schema), units, threads));
  const Table& table = reader.table();
  std::vector<std::string>* const labels =
      names != nullptr && table.has_label(0) ? &names->emplace() : nullptr;
  std::vector<Place> places;
  FloorWatch floors(units, 1, 2);
  for (std::vector<Query> rows;;) {
    GR_TRY(reader.Read(rows));
    if (rows.empty()) return places;
    GR_TRY(floors.Check(table));
    if (std::cmp_greater(places.size() + rows.size(), kMaxPoints)) {
      return OverLimit(DisplayName(path), ": a file of points is limited to ", kMaxPoints);
    }
    if (labels != nullptr) labels->emplace_back(table.label(0));
    if constexpr (std::is_same_v<Place, Point>) {
      for (const Query& row : rows) places.push_back(row.from);
    } else if (units.frame() && table.row().size() == 4) {
      // Under a frame rows come one at a time, and a box is not just the cells of its corners.
      GR_ASSIGN(places.emplace_back(),
                At(table.Location(), units.ParseRect(table.row(), table.separator())));
    } else {
      for (const Query& row : rows) places.push_back(Rect::OfCorners(row.from, row.to));
    }
  }
}

}  // namespace

Schema SchemaOfQueries(const Units& units) {
  Schema schema = {
      .labels = {Compounds(kStartNames, "name"), Compounds(kGoalNames, "name"),
                 Compounds(kStartNames, "floor"), Compounds(kGoalNames, "floor")},
      .widths = {2 * units.dimensions()},
      .advice =
          units.has_floors()
              ? "this map has floors, so a query is from_x,from_y,from_floor,to_x,to_y,to_floor"
              : "a query is four numbers, and other columns need the header "
                "from_x,from_y,to_x,to_y"};
  const auto add_axes = [&](std::vector<const char*> axes) {
    if (units.has_floors()) axes.push_back(kFloorNames);
    Layout named;
    Layout numbered;
    for (const auto& [end, number] : {std::pair(kStartNames, "1"), {kGoalNames, "2"}}) {
      for (const char* axis : axes) {
        named.push_back(Compounds(end, axis));
        numbered.push_back(Compounds(axis, number));
      }
    }
    schema.layouts.insert(schema.layouts.end(), {named, numbered});
  };
  add_axes({"x", "y"});
  if (units.frame()) add_axes({kEastNames, kNorthNames});
  return schema;
}

absl::Status CheckUnits(const Table& table) {
  for (const size_t column : table.columns()) {
    const std::string& name = table.header()[column];
    const size_t bracket = name.find_first_of("([");
    const bool is_cost = column == table.columns().back() && table.columns().size() % 2 == 1;
    if (bracket == std::string::npos || is_cost) continue;
    const std::string unit = LayoutOf({name.substr(bracket + 1)})[0];
    if (unit == "m" || unit.starts_with("met") || unit.starts_with("deg") || unit == "°") continue;
    return Invalid(
        table.Location(), ": the column ", Quoted(name), " is not in metres or degrees; ",
        "convert it to the map's units and drop the bracket, or for cells use `units=cells`");
  }
  return absl::OkStatus();
}

bool QueryReader::IsScenario(const std::string& path) { return ExtensionOf(path) == ".scen"; }

absl::StatusOr<std::unique_ptr<QueryReader>> OpenQueryTable(const std::string& path,
                                                            const Rect& bounds, const Units& units,
                                                            int threads, Files& files) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_TRY(lines.CheckNotBlank());
  if (QueryReader::IsScenario(path)) {
    if (units.has_floors())
      return Invalid(DisplayName(path), ": a .scen has no floors, and this map has");
    return OpenScenario(std::move(lines), bounds);
  }
  GR_ASSIGN(PointRows rows,
            OpenPointRows(std::move(lines), SchemaOfQueries(units), units, threads));
  return std::make_unique<PointQueries>(std::move(rows), units);
}

absl::StatusOr<NamedPoints> ReadPointTable(const std::string& path, const Units& units,
                                           bool with_names, int threads, Files& files) {
  NamedPoints named;
  GR_ASSIGN(named.points,
            ReadPlaces<Point>(path, WithFloors(SchemaOfPoints(units), units, "x,y,floor"), units,
                              threads, files, with_names ? &named.names : nullptr));
  return named;
}

absl::StatusOr<std::vector<Rect>> ReadSourceTable(const std::string& path, const Units& units,
                                                  int threads, Files& files) {
  Schema schema = SchemaOfPoints(units);
  schema.layouts.push_back({"x1", "y1", "x2", "y2"});
  schema.layouts.push_back({"xmin|minx", "ymin|miny", "xmax|maxx", "ymax|maxy"});
  schema.widths.push_back(4);
  schema.advice =
      "a source is two numbers or four, and other columns need the header x,y or x1,y1,x2,y2";
  return ReadPlaces<Rect>(path,
                          WithFloors(std::move(schema), units, "x,y,floor or x1,y1,x2,y2,floor"),
                          units, threads, files);
}

absl::StatusOr<std::unique_ptr<QueryReader>> QueryReader::Open(const std::string& path,
                                                               const Rect& bounds,
                                                               const std::optional<Frame>& frame,
                                                               int threads, Files& files) {
  return OpenQueryTable(path, bounds, Units(frame), threads, files);
}

absl::StatusOr<std::vector<Point>> ReadPoints(const std::string& path,
                                              const std::optional<Frame>& frame, int threads,
                                              Files& files) {
  GR_ASSIGN(NamedPoints named, ReadPointTable(path, Units(frame), false, threads, files));
  return std::move(named.points);
}

absl::StatusOr<NamedPoints> ReadNamedPoints(const std::string& path,
                                            const std::optional<Frame>& frame, int threads,
                                            Files& files) {
  return ReadPointTable(path, Units(frame), true, threads, files);
}

absl::StatusOr<std::vector<Rect>> ReadSources(const std::string& path,
                                              const std::optional<Frame>& frame, int threads,
                                              Files& files) {
  return ReadSourceTable(path, Units(frame), threads, files);
}

}  // namespace gridreach
