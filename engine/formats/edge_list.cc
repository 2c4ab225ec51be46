// Edge lists, and the pairs of names that query them.

#include <array>

#include "base/names.h"
#include "base/progress.h"
#include "formats/dimacs.h"
#include "gridreach/io.h"
#include "text/table.h"

namespace gridreach {
namespace {

constexpr const char* kFrom = "from|source";
constexpr const char* kTo = "to|target";

absl::Status AddRoad(const Table& table, RoadGraph::Builder& builder) {
  const Fields& row = table.row();
  double weight = 1;
  if (row.size() == 3) {
    GR_ASSIGN(weight, ParseNumber(row[2], table.separator()));
  }
  return builder.AddRoad(std::string(row[0]), std::string(row[1]), weight);
}

absl::StatusOr<RoadGraph> ReadEdgeList(LineReader lines, const GraphOptions& options) {
  Schema schema = {.layouts = {{kFrom, kTo, "weight|cost|distance|length"}, {kFrom, kTo}},
                   .widths = {2, 3},
                   .numeric = false,
                   .strict = true,
                   .advice =
                       "an edge is from,to or from,to,weight, a name with spaces needs commas "
                       "or quotes, and other columns need that header or `columns`"};
  if (!options.columns.empty()) {
    if (options.columns.size() != 2 && options.columns.size() != 3) {
      return Invalid("`columns` takes the names of from, to and perhaps weight");
    }
    schema = {.layouts = {LayoutOf(options.columns)}, .numeric = false};
  }
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  RoadGraph::Builder builder(options.directed);
  for (size_t width = 0;;) {
    GR_ASSIGN(const bool more, table.Next());
    if (!more) return std::move(builder).Build();
    const bool is_first = width == 0;
    if (is_first) width = table.row().size();
    if (table.row().size() != width) {
      return Invalid(table.Location(), ": some edges have a weight and some do not");
    }
    if (const absl::Status added = AddRoad(table, builder); !added.ok()) {
      const bool may_be_header = is_first && !table.layout();
      return {At(table.Location(),
                 {added.code(),
                  absl::StrCat(added.message(), may_be_header ? "; if this is a header, name its "
                                                                "columns with `columns`"
                                                              : "")})};
    }
  }
}

class NamePairs : public RouteQueryReader {
 public:
  explicit NamePairs(Table table) : table_(std::move(table)) {}

  absl::Status Read(size_t count, std::vector<RouteQuery>& queries) override {
    queries.clear();
    while (queries.size() < count) {
      GR_ASSIGN(const bool more, table_.Next());
      if (!more) break;
      queries.push_back({std::string(table_.row()[0]), std::string(table_.row()[1])});
    }
    return absl::OkStatus();
  }

 private:
  Table table_;
};

}  // namespace

absl::StatusOr<GraphFormat> ParseGraphFormat(const std::string& name) {
  constexpr std::array kNames = {"auto", "edges", "dimacs"};
  return ParseName<GraphFormat>(name, kNames);
}

absl::StatusOr<RoadGraph> ReadRoadGraph(const std::string& path, const GraphOptions& options,
                                        Files& files) {
  const Stage stage("read");
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  const bool dimacs = options.format == GraphFormat::kDimacs ||
                      (options.format == GraphFormat::kAuto && ExtensionOf(path) == ".gr");
  if (dimacs && !options.columns.empty()) return Invalid("`columns` does not apply to DIMACS");
  GR_ASSIGN(RoadGraph graph,
            dimacs ? ReadDimacs(std::move(lines)) : ReadEdgeList(std::move(lines), options));
  stage.End(graph.arc_count(), "arcs");
  return graph;
}

absl::StatusOr<std::unique_ptr<RouteQueryReader>> RouteQueryReader::Open(const std::string& path,
                                                                         Files& files) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  Schema schema = {.layouts = {{kFrom, kTo}},
                   .widths = {2},
                   .numeric = false,
                   .advice = "a query is two names, and other columns need the header from,to"};
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  return std::make_unique<NamePairs>(std::move(table));
}

}  // namespace gridreach
