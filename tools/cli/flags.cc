#include "flags.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/names.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach::cli {
namespace {

// Whether `text` is the second of two names.
auto Choice(const char* first, const char* second) {
  return [names = std::array{first, second}](const std::string& text) {
    return ParseName<bool>(text, names);
  };
}

absl::StatusOr<std::map<std::string, double>> ParseCosts(const std::string& text) {
  std::map<std::string, double> costs;
  GR_ASSIGN(const std::vector<std::string> entries, ParseList(text));
  for (const std::string& entry : entries) {
    const size_t equals = entry.rfind('=');
    if (equals == 0 || equals == std::string::npos) return Invalid("write costs as S=3,W=10");
    GR_ASSIGN(costs[entry.substr(0, equals)], ParseNumber(entry.substr(equals + 1)));
  }
  return costs;
}

// Bytes, with an optional K, M, G or T for a power of 1024.
absl::StatusOr<int64_t> ParseBytes(const std::string& text) {
  const std::string lower = absl::AsciiStrToLower(text);
  const size_t end = std::min(lower.find_first_of("kmgtb"), lower.size());
  const size_t unit = end < lower.size() ? absl::string_view("bkmgt").find(lower[end]) : 0;
  const std::string rest = lower.substr(std::min(end + 1, lower.size()));
  const double bytes = ToNumber(absl::StripAsciiWhitespace(lower.substr(0, end))).value_or(0) *
                       static_cast<double>(int64_t{1} << (10 * unit));
  if (bytes < 1 || bytes > 0x1p62 || !(rest.empty() || rest == "b" || rest == "ib")) {
    return Invalid(Quoted(text), " is not a size such as 500M or 4G");
  }
  return static_cast<int64_t>(bytes);
}

absl::StatusOr<double> ParseRadius(const std::string& text) {
  GR_ASSIGN(const double radius, ParseNumber(text));
  GR_TRY(CheckModel({.radius = radius}));
  return radius;
}

}  // namespace

Flag MapArgument() {
  return {"MAP", "", "An obstacle list, picture, matrix, .map, .png, .pgm, ROS .yaml or .gri"};
}

Flag JsonFlag() { return {"--json", "", "Print one JSON object a line"}; }
Flag ThreadsFlag() { return {"--threads", "N", "Threads to use (default: all cores)"}; }

FlagGroup MapFlags() {
  return {"Map",
          {{"--format", "NAME", "list, picture, matrix, movingai, image, ros or gri"},
           {"--size", "WxH", "The size of an obstacle list's grid"},
           {"--bounds", "X1,Y1,X2,Y2|open", "Its first and last cells instead"},
           {"--clip", "", "Drop obstacles that are outside the bounds"},
           {"--invert", "", "The file names the free cells"},
           {"--columns", "NAMES", "The columns to read, such as x,y"},
           {"--blocked", "VALUES", "Every value or tile that is an obstacle, such as 1 or '#,T'"},
           {"--unknown", "blocked|free", "Unknown space in a ROS map (default: blocked)"},
           {"--units", "metres|cells", "Of points and lengths on a ROS map (default: metres)"},
           {"--max-rooms", "N", "Refuse a map that needs more rooms (default: 1e8)"},
           ThreadsFlag()}};
}

FlagGroup ModelFlags() {
  return {"Movement",
          {{"--diagonal", "RULE", "never (default), clear, graze or squeeze"},
           {"--diagonal-cost", "sqrt2|1", "The length of a diagonal step (default: sqrt2)"},
           {"--agent", "N", "The mover is an N by N square, named by its lowest x and y"},
           {"--radius", "R", "The mover is a disc: in cells, or metres on a ROS map"},
           {"--costs", "T=C,...", "Tiles that are passable, and their costs, such as S=3,W=10"},
           {"--max-search-memory", "BYTES", "For one path search, such as 4G (default: 1G)"}}};
}

FlagGroup SearchFlags() {
  return {"Search", {{"--method", "NAME", "auto (default), sparse, bfs or dijkstra"}}};
}

FlagGroup QueryFlags(std::vector<Flag> more) {
  more.insert(more.begin(), {{"--from", "X,Y", "The start (default: a picture's S)"},
                             {"--to", "X,Y", "The goal (default: a picture's E)"},
                             {"--queries", "FILE", "Rows of from_x,from_y,to_x,to_y, or a .scen"}});
  return {"Query", std::move(more)};
}

absl::StatusOr<int64_t> ParseBetween(const std::string& text, int64_t least, int64_t most) {
  GR_ASSIGN(const int64_t value, ParseWhole(text));
  if (value < least || value > most) return Invalid("must be from ", least, " to ", most);
  return value;
}

absl::StatusOr<std::vector<std::string>> ParseList(const std::string& text) {
  std::vector<std::string> items = absl::StrSplit(text, ',');
  for (std::string& item : items) {
    if (item != " ") absl::StripAsciiWhitespace(&item);
    if (item.empty()) return Invalid("the list has an empty item");
  }
  return items;
}

absl::StatusOr<int> ThreadsOf(const Arguments& arguments) {
  int threads = 0;
  GR_TRY(arguments.Read("--threads", threads, Between(0, 4096)));
  return threads;
}

absl::StatusOr<ReadOptions> ReadOptionsOf(const Arguments& arguments) {
  if (arguments.Has("--size") && arguments.Has("--bounds")) {
    return Invalid("give --size or --bounds, not both");
  }
  ReadOptions options = {.clip = arguments.Has("--clip"), .invert = arguments.Has("--invert")};
  GR_TRY(arguments.Read("--format", options.format, ParseFormat));
  GR_TRY(arguments.Read("--size", options.bounds, ParseSize));
  GR_TRY(arguments.Read("--bounds", options.bounds, ParseBounds));
  GR_TRY(arguments.Read("--columns", options.columns, ParseList));
  GR_TRY(arguments.Read("--blocked", options.blocked, ParseList));
  GR_TRY(arguments.Read("--costs", options.costs, ParseCosts));
  GR_TRY(arguments.Read("--unknown", options.unknown_is_free, Choice("blocked", "free")));
  GR_TRY(arguments.Read("--units", options.radius_in_cells, Choice("metres", "cells")));
  GR_TRY(arguments.Read("--max-rooms", options.max_rooms, Between(int64_t{1}, kHighestMaxRooms)));
  GR_ASSIGN(options.threads, ThreadsOf(arguments));

  if (QueryReader::IsScenario(arguments.Text("--queries")))
    options.model.diagonal = Diagonal::kClear;
  GR_TRY(arguments.Read("--diagonal", options.model.diagonal, ParseDiagonal));
  GR_TRY(arguments.Read("--diagonal-cost", options.model.diagonal_cost, ParseDiagonalCost));
  GR_TRY(arguments.Read("--agent", options.model.agent, Between(1, INT32_MAX)));
  GR_TRY(arguments.Read("--radius", options.model.radius, ParseRadius));
  GR_TRY(CheckModel(options.model.Over({}, 1)));
  GR_TRY(PathOptionsOf(arguments).status());
  return options;
}

absl::StatusOr<PathOptions> PathOptionsOf(const Arguments& arguments) {
  PathOptions options = {.nearest = arguments.Has("--nearest")};
  GR_TRY(arguments.Read("--method", options.method, ParseMethod));
  GR_TRY(arguments.Read("--max-search-memory", options.max_search_memory, ParseBytes));
  return options;
}

absl::StatusOr<Units> UnitsOf(const Arguments& arguments, const Legend& legend) {
  bool cells = !legend.frame;
  GR_TRY(arguments.Read("--units", cells, Choice("metres", "cells")));
  if (!cells && !legend.frame) return Invalid("--units: only a ROS map has metres");
  return Units(cells ? std::nullopt : legend.frame);
}

absl::Status CheckQueryFlags(const Arguments& arguments, const std::string& file) {
  if (!arguments.Has("--queries")) return absl::OkStatus();
  if (arguments.Has("--from") || arguments.Has("--to")) {
    return Invalid("give --from and --to, or --queries, not both");
  }
  if (arguments.Text("--queries") == "-" && arguments.Text(file) == "-") {
    return Invalid("only one of ", file, " and --queries can be standard input");
  }
  for (const char* flag : {"--why", "--cells"}) {
    if (arguments.Has(flag) && !arguments.Has("--json")) {
      return Invalid(flag, " does not fit in CSV; with --queries, it needs --json");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<OpenedMap> OpenMap(const Arguments& arguments) {
  GR_TRY(CheckQueryFlags(arguments, "MAP"));
  GR_ASSIGN(const ReadOptions options, ReadOptionsOf(arguments));
  GR_ASSIGN(Index index, OpenIndex(arguments.Text("MAP"), options));
  GR_ASSIGN(const Units units, UnitsOf(arguments, index.legend()));
  const bool blocks_unknown = FormatOfName(arguments.Text("MAP")) == Format::kRos &&
                              !options.unknown_is_free.value_or(false);
  return OpenedMap{std::move(index), units, options.threads, blocks_unknown};
}

absl::StatusOr<Query> QueryOf(const Arguments& arguments, const OpenedMap& map) {
  std::optional<Point> from = map.index.legend().start;
  std::optional<Point> to = map.index.legend().goal;
  const auto parse = [&](const std::string& text) {
    return ParsePoint(Words(text), map.units.frame());
  };
  GR_TRY(arguments.Read("--from", from, parse));
  GR_TRY(arguments.Read("--to", to, parse));
  if (!from || !to) {
    return Invalid(
        from ? "--to" : "--from",
        " is missing: give --from X,Y and --to X,Y, unless a picture has exactly one S and one E");
  }
  return Query{*from, *to};
}

}  // namespace gridreach::cli
