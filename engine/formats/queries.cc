// Files of queries, and of points.

#include "formats/queries.h"

#include <algorithm>

#include "formats/scenario.h"
#include "gridreach/io.h"
#include "text/point_rows.h"

namespace gridreach {
namespace {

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
    queries.clear();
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
                      frame ? Layout{"lon|lng|long|longitude|easting", "lat|latitude|northing"}
                            : Layout{"col|column", "row"}},
          .widths = {2},
          .advice = "a point is two numbers, and other columns need the header x,y"};
}

// A Place is a Point or a Rect.
template <typename Place>
absl::StatusOr<std::vector<Place>> ReadPlaces(const std::string& path, Schema schema,
                                              const std::optional<Frame>& frame, int threads,
                                              Files& files) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_ASSIGN(PointRows reader, OpenPointRows(std::move(lines), std::move(schema), frame, threads));
  const Table& table = reader.table();
  std::vector<Place> places;
  for (std::vector<Query> rows;;) {
    GR_TRY(reader.Read(rows));
    if (rows.empty()) return places;
    if (std::cmp_greater(places.size() + rows.size(), kMaxPoints)) {
      return OverLimit(DisplayName(path), ": a file of points is limited to ", kMaxPoints);
    }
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
  Schema schema = {
      .layouts = {{"fromx|startx", "fromy|starty", "tox|goalx|endx", "toy|goaly|endy"},
                  {"x1", "y1", "x2", "y2"}},
      .widths = {4},
      .advice =
          "a query is four numbers, and other columns need the header from_x,from_y,to_x,to_y"};
  GR_ASSIGN(PointRows rows, OpenPointRows(std::move(lines), std::move(schema), frame, threads));
  return std::make_unique<PointQueries>(std::move(rows));
}

absl::StatusOr<std::vector<Point>> ReadPoints(const std::string& path,
                                              const std::optional<Frame>& frame, int threads,
                                              Files& files) {
  return ReadPlaces<Point>(path, SchemaOfPoints(frame), frame, threads, files);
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
