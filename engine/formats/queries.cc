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

Schema SchemaOfQueries(const std::optional<Frame>& frame) {
  Schema schema = {
      .labels = {Compounds(kStartNames, "name"), Compounds(kGoalNames, "name")},
      .widths = {4},
      .advice =
          "a query is four numbers, and other columns need the header from_x,from_y,to_x,to_y"};
  const auto add_axes = [&](const char* x, const char* y) {
    schema.layouts.push_back({Compounds(kStartNames, x), Compounds(kStartNames, y),
                              Compounds(kGoalNames, x), Compounds(kGoalNames, y)});
    schema.layouts.push_back(
        {Compounds(x, "1"), Compounds(y, "1"), Compounds(x, "2"), Compounds(y, "2")});
  };
  add_axes("x", "y");
  if (frame) add_axes(kEastNames, kNorthNames);
  return schema;
}

absl::StatusOr<PointRows> OpenPointRows(LineReader lines, Schema schema,
                                        const std::optional<Frame>& frame, int threads) {
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  if (frame) GR_TRY(CheckUnits(table));
  return PointRows(std::move(table), frame, threads);
}

class PointQueries : public QueryReader {
 public:
  explicit PointQueries(PointRows reader) : reader_(std::move(reader)) {}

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
  std::vector<Query> rows_;
  size_t taken_ = 0;
};

Schema SchemaOfPoints(const std::optional<Frame>& frame) {
  return {.layouts = {{"x", "y"},
                      frame ? Layout{kEastNames, kNorthNames} : Layout{"col|column", "row"}},
          .labels = {"name"},
          .widths = {2},
          .advice = "a point is two numbers, and other columns need the header x,y"};
}

// A Place is a Point or a Rect. `names` may be null, and is set only if the table has them.
template <typename Place>
absl::StatusOr<std::vector<Place>> ReadPlaces(
    const std::string& path, Schema schema, const std::optional<Frame>& frame, int threads,
    Files& files, std::optional<std::vector<std::string>>* names = nullptr) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_ASSIGN(PointRows reader, OpenPointRows(std::move(lines), std::move(schema), frame, threads));
  const Table& table = reader.table();
  std::vector<std::string>* const labels =
      names != nullptr && table.has_label(0) ? &names->emplace() : nullptr;
  std::vector<Place> places;
  for (std::vector<Query> rows;;) {
    GR_TRY(reader.Read(rows));
    if (rows.empty()) return places;
    if (std::cmp_greater(places.size() + rows.size(), kMaxPoints)) {
      return OverLimit(DisplayName(path), ": a file of points is limited to ", kMaxPoints);
    }
    if (labels != nullptr) labels->emplace_back(table.label(0));
    if constexpr (std::is_same_v<Place, Point>) {
      for (const Query& row : rows) places.push_back(row.from);
    } else if (frame && table.row().size() == 4) {
      // Under a frame rows come one at a time, and a box is not just the cells of its corners.
      GR_ASSIGN(places.emplace_back(),
                At(table.Location(), ParseRect(table.row(), frame, table.separator())));
    } else {
      for (const Query& row : rows) places.push_back(Rect::OfCorners(row.from, row.to));
    }
  }
}

}  // namespace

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

absl::StatusOr<std::unique_ptr<QueryReader>> QueryReader::Open(const std::string& path,
                                                               const Rect& bounds,
                                                               const std::optional<Frame>& frame,
                                                               int threads, Files& files) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_TRY(lines.CheckNotBlank());
  if (IsScenario(path)) return OpenScenario(std::move(lines), bounds);
  GR_ASSIGN(PointRows rows,
            OpenPointRows(std::move(lines), SchemaOfQueries(frame), frame, threads));
  return std::make_unique<PointQueries>(std::move(rows));
}

absl::StatusOr<std::vector<Point>> ReadPoints(const std::string& path,
                                              const std::optional<Frame>& frame, int threads,
                                              Files& files) {
  return ReadPlaces<Point>(path, SchemaOfPoints(frame), frame, threads, files);
}

absl::StatusOr<NamedPoints> ReadNamedPoints(const std::string& path,
                                            const std::optional<Frame>& frame, int threads,
                                            Files& files) {
  NamedPoints named;
  GR_ASSIGN(named.points,
            ReadPlaces<Point>(path, SchemaOfPoints(frame), frame, threads, files, &named.names));
  return named;
}

absl::StatusOr<std::vector<Rect>> ReadSources(const std::string& path,
                                              const std::optional<Frame>& frame, int threads,
                                              Files& files) {
  Schema schema = SchemaOfPoints(frame);
  schema.layouts.push_back({"x1", "y1", "x2", "y2"});
  schema.layouts.push_back({"xmin|minx", "ymin|miny", "xmax|maxx", "ymax|maxy"});
  schema.widths.push_back(4);
  schema.advice =
      "a source is two numbers or four, and other columns need the header x,y or x1,y1,x2,y2";
  return ReadPlaces<Rect>(path, std::move(schema), frame, threads, files);
}

}  // namespace gridreach
