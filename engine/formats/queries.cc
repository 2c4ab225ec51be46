// Query files.

#include <algorithm>

#include "formats/scenario.h"
#include "gridreach/io.h"
#include "text/point_rows.h"

namespace gridreach {
namespace {

// A header such as "from_x (cm)" must not be read as metres.
absl::Status CheckMetres(const Table& table) {
  for (const size_t column : table.columns()) {
    const std::string& name = table.header()[column];
    const size_t bracket = name.find_first_of("([");
    if (bracket == std::string::npos) continue;
    const std::string unit = LayoutOf({name.substr(bracket + 1)})[0];
    if (unit == "m" || unit.starts_with("met")) continue;
    return Invalid("the column ", Quoted(name),
                   " is not in metres; convert it, or for cells use `units=cells`");
  }
  return absl::OkStatus();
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

}  // namespace

bool QueryReader::IsScenario(const std::string& path) { return ExtensionOf(path) == ".scen"; }

absl::StatusOr<std::unique_ptr<QueryReader>> QueryReader::Open(const std::string& path,
                                                               const Rect& bounds,
                                                               const std::optional<Frame>& frame,
                                                               int threads) {
  GR_ASSIGN(LineReader lines, LineReader::Open(path));
  if (IsScenario(path)) return OpenScenario(std::move(lines), bounds);
  Schema schema = {
      .layouts = {{"fromx|startx", "fromy|starty", "tox|goalx|endx", "toy|goaly|endy"},
                  {"x1", "y1", "x2", "y2"}},
      .widths = {4},
      .advice =
          "a query is four numbers, and other columns need the header from_x,from_y,to_x,to_y"};
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  if (frame) GR_TRY(At(table.Location(), CheckMetres(table)));
  return std::make_unique<PointQueries>(
      PointRows(std::move(table), frame, /*pairs_only=*/true, threads));
}

}  // namespace gridreach
