// The table of options: their names, their help, and how each is read.

#include <array>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "base/names.h"
#include "gridreach/request.h"
#include "text/fields.h"

namespace gridreach {
namespace {

using Item = const std::string&;

absl::StatusOr<std::string> AsText(Item text) { return text; }

absl::StatusOr<std::string> AsFileName(Item text) {
  if (text.empty() || absl::StrContains(text, '\0')) return Invalid(Quoted(text), " names no file");
  return text;
}

absl::StatusOr<bool> AsSwitch(Item text) {
  return ParseName<bool>(text, std::array{"false", "true"});
}

absl::StatusOr<bool> AsUnknownRule(Item text) {
  return ParseName<bool>(text, std::array{"blocked", "free"});
}

absl::StatusOr<double> AsNumber(Item text) { return ParseNumber(text); }

absl::StatusOr<double> AsLength(Item text) {
  GR_ASSIGN(const double length, ParseNumber(text));
  if (length < 0) return Invalid("must be 0 or more");
  return length;
}

absl::StatusOr<double> AsLimit(Item text) {
  return absl::EqualsIgnoreCase(text, "inf") ? INFINITY : AsLength(text);
}

template <auto kLeast, auto kMost>
absl::StatusOr<decltype(kMost)> AsWhole(Item text) {
  GR_ASSIGN(const int64_t value, ParseWhole(text));
  if (value < kLeast || value > kMost) return Invalid("must be from ", kLeast, " to ", kMost);
  return static_cast<decltype(kMost)>(value);
}

// Bytes, with an optional K, M, G or T for a power of 1024.
absl::StatusOr<int64_t> AsBytes(Item text) {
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

absl::StatusOr<Extent> AsExtent(Item text) {
  const Fields words = Words(text);
  std::array<double, 4> at{};
  if (words.size() != at.size()) return Invalid("an extent is four numbers, X1,Y1,X2,Y2");
  for (size_t i = 0; i < at.size(); ++i) {
    GR_ASSIGN(at[i], ParseNumber(words[i]));
  }
  return Extent{{at[0], at[1]}, {at[2], at[3]}};
}

// Parses an item into the member of a request that `kPath` leads to, or adds it to that list.
template <auto kParse, auto... kPath>
absl::Status Into(Request& request, Item item) {
  auto& member = (request.*....*kPath);
  GR_ASSIGN(auto value, kParse(item));
  if constexpr (std::same_as<decltype(member), std::vector<std::string>&>) {
    member.push_back(std::move(value));
  } else {
    member = std::move(value);
  }
  return absl::OkStatus();
}

template <auto kParse, auto kMember>
constexpr auto kIntoRead = Into<kParse, &Request::read, kMember>;
template <auto kParse, auto kMember>
constexpr auto kIntoModel = Into<kParse, &Request::read, &ReadOptions::model, kMember>;
template <auto kMember>
constexpr auto kSwitchOn = Into<AsSwitch, kMember>;
template <auto kMember>
constexpr auto kIntoTable = Into<AsFileName, kMember, &Rows::file>;

template <auto kParse>
absl::Status IntoBounds(Request& request, Item item) {
  if (request.read.bounds) return Invalid("give `size` or `bounds`, not both");
  return kIntoRead<kParse, &ReadOptions::bounds>(request, item);
}

absl::Status IntoCosts(Request& request, Item item) {
  const size_t equals = item.rfind('=');
  if (absl::EqualsIgnoreCase(item, "values")) {
    request.read.costs_are_values = true;
  } else if (equals == 0 || equals == std::string::npos) {
    return Invalid("write costs as S=3,W=10, or as the word values");
  } else {
    GR_ASSIGN(request.read.costs[item.substr(0, equals)], ParseNumber(item.substr(equals + 1)));
  }
  return absl::OkStatus();
}

absl::Status IntoLayers(Request& request, Item item) {
  ReadOptions& read = request.read;
  (read.layer.empty() ? read.layer : read.more_layers.emplace_back()) = item;
  return absl::OkStatus();
}

template <auto kParse, auto kMember>
constexpr auto kIntoTurns = Into<kParse, &Request::search, &PathOptions::turns, kMember>;

absl::Status NotAFile(Request& /*request*/, Item /*item*/) { return Invalid("takes a list"); }

absl::Status IntoUnits(Request& request, Item item) {
  GR_ASSIGN(const int choice, ParseName<int>(item, std::array{"cells", "map", "metres", "meters"}));
  request.in_cells = request.read.radius_in_cells = request.read.terrain_in_cells = choice == 0;
  return absl::OkStatus();
}

constexpr uint32_t OpSet(std::initializer_list<Op> ops) {
  uint32_t bits = 0;
  for (const Op op : ops) bits |= uint32_t{1} << static_cast<int>(op);
  return bits;
}

using enum Op;
using enum Option::Kind;

constexpr uint32_t kPairOps = OpSet({kReach, kPath});
constexpr uint32_t kEditOps = OpSet({kBlock, kClear, kCost, kWouldCut});
constexpr uint32_t kGroupOps = OpSet({kBlock, kClear, kCost, kSet, kLink, kRemove});
constexpr uint32_t kTurnOps = OpSet({kPath, kDraw, kLive, kView});
// Those that open a map as a command.
constexpr uint32_t kMapOps =
    kPairOps | OpSet({kField, kRegions, kCuts, kPairs, kDraw, kIndex, kLive, kView});
constexpr uint32_t kMoverOps = kMapOps | OpSet({kMovement});

// clang-format off
constexpr Option kOptionTable[] = {
    {"map", kValue, "MAP", "An obstacle list, picture, matrix, image, ROS, Tiled, GIS or .gri file",
     "", kMapOps, Into<AsFileName, &Request::subject>},
    {"graph", kValue, "GRAPH", "An edge list of from,to[,weight], or a DIMACS .gr",
     "", OpSet({kRoute}), Into<AsFileName, &Request::subject>},
    {"kind", kValue, "KIND", "scatter, blocks, rings, clusters, comb, serpentine, maze, caves, coast, city or zones",
     "", OpSet({kGen}), Into<AsText, &Request::subject>},

    {"from", kRepeated, "X,Y", "The start, or several for the closest (default: a picture's S)",
     "Query", kPairOps, Into<AsText, &Request::from>},
    {"from", kValue, "X,Y", "The start",
     "Query", OpSet({kWouldCut, kLink}), Into<AsText, &Request::from>},
    {"to", kRepeated, "X,Y", "The goal, or several for the closest (default: a picture's E)",
     "Query", kPairOps, Into<AsText, &Request::to>},
    {"from", kValue, "X,Y", "With a goal, list only the cuts that would part the two",
     "Query", OpSet({kCuts}), Into<AsText, &Request::from>},
    {"to", kValue, "X,Y", "The goal",
     "Query", OpSet({kCuts, kWouldCut, kLink}), Into<AsText, &Request::to>},
    {"from", kRepeated, "X,Y", "A source, for lengths outward; may be repeated",
     "Sources", OpSet({kField}), Into<AsText, &Request::from>},
    {"to", kRepeated, "X,Y", "A source, for lengths inward; may be repeated",
     "Sources", OpSet({kField}), Into<AsText, &Request::to>},
    {"from", kRepeated, "X,Y", "Mark a start (default: a picture's S)",
     "Query", OpSet({kDraw}), Into<AsText, &Request::from>},
    {"to", kRepeated, "X,Y", "Mark a goal, and draw the shortest path or the wall",
     "Query", OpSet({kDraw}), Into<AsText, &Request::to>},
    {"from", kValue, "NAME", "The start", "Query", OpSet({kRoute}), Into<AsText, &Request::from>},
    {"to", kValue, "NAME", "The goal", "Query", OpSet({kRoute}), Into<AsText, &Request::to>},
    {"queries", kTable, "FILE", "Rows of from_x,from_y,to_x,to_y, or a .scen",
     "Query", kPairOps, kIntoTable<&Request::queries>, &Request::queries},
    {"queries", kTable, "FILE", "Rows of from,to",
     "Query", OpSet({kRoute}), kIntoTable<&Request::queries>, &Request::queries},
    {"starts", kTable, "FILE", "Rows of x,y, in place of `from`: every pair is answered",
     "Query", kPairOps, kIntoTable<&Request::starts>, &Request::starts},
    {"goals", kTable, "FILE", "Rows of x,y, in place of `to`: every pair is answered",
     "Query", kPairOps, kIntoTable<&Request::goals>, &Request::goals},
    {"starts", kTable, "FILE", "Rows of x,y or x1,y1,x2,y2, in place of `from`",
     "Sources", OpSet({kField, kDraw}), kIntoTable<&Request::starts>, &Request::starts},
    {"goals", kTable, "FILE", "Rows of x,y or x1,y1,x2,y2, in place of `to`",
     "Sources", OpSet({kField, kDraw}), kIntoTable<&Request::goals>, &Request::goals},
    {"limit", kValue, "L", "Give no lengths over L; a short limit is much faster",
     "Sources", OpSet({kField, kDraw}), Into<AsLimit, &Request::limit>},
    {"at", kValue, "X,Y", "Give only the region that holds this point",
     "Query", OpSet({kRegions}), Into<AsText, &Request::at>},
    {"rect", kValue, "X1,Y1,X2,Y2", "A rectangle, or one cell",
     "Query", kEditOps, Into<AsText, &Request::rect>},
    {"cost", kValue, "C", "The cost of entering its cells",
     "Query", OpSet({kCost}), Into<AsNumber, &Request::cost>},
    {"rects", kTable, "ROWS", "Several rectangles or cells, as one edit",
     "Query", kEditOps, NotAFile, &Request::rects},
    {"clip", kSwitch, "", "Drop those that are wholly outside the map",
     "Query", OpSet({kBlock, kClear, kCost}), kIntoRead<AsSwitch, &ReadOptions::clip>},
    {"rows", kTable, "ROWS", "A chunk's tiles, from its lowest y: # or 1 is blocked, and . or 0 is free",
     "Query", OpSet({kSet}), NotAFile, &Request::tiles},
    {"origin", kValue, "X,Y", "The chunk's first cell",
     "Query", OpSet({kSet}), Into<AsText, &Request::origin>},
    {"group", kValue, "NAME", "The group that it changes (default: the map's own)",
     "Query", kGroupOps, Into<AsText, &Request::group>},
    {"cost", kValue, "C", "The length of taking the link",
     "Query", OpSet({kLink}), Into<AsLength, &Request::cost>},
    {"one-way", kSwitch, "", "The link cannot be taken backwards",
     "Query", OpSet({kLink}), kSwitchOn<&Request::one_way>},
    {"name", kValue, "NAME", "The link's name", "Query", OpSet({kLink}), Into<AsText, &Request::name>},
    {"straight", kSwitch, "", "Ask whether the one straight leg between them is clear",
     "Query", OpSet({kReach}), kSwitchOn<&Request::straight>},
    {"why", kSwitch, "", "When the goal cannot be reached, find the wall between them",
     "Query", OpSet({kReach}), kSwitchOn<&Request::why>},
    {"breach", kSwitch, "", "When the goal cannot be reached, find the fewest cells to clear",
     "Query", OpSet({kReach, kDraw}), kSwitchOn<&Request::breach>},
    {"nearest", kSwitch, "", "When the goal cannot be reached, get as near as possible",
     "Query", kPairOps | OpSet({kDraw}), Into<AsSwitch, &Request::search, &PathOptions::nearest>},
    {"snap", kValue, "D", "Move ends that cannot reach each other up to D each, to cells that can",
     "Query", kPairOps | OpSet({kView}), Into<AsLimit, &Request::snap>},
    {"snap", kValue, "D", "Move each source up to D to a usable cell, and each point to one with a length",
     "Sources", OpSet({kField}), Into<AsLimit, &Request::snap>},

    {"size", kValue, "WxH", "The size of the grid",
     "Map", OpSet({kGen}), Into<ParseSize, &Request::size>},
    {"count", kWhole, "N", "How many cells, blocks, walls or zones (default: by the kind)",
     "Map", OpSet({kGen}), Into<AsWhole<0, kMaxObstacles>, &Request::generate, &GenerateOptions::count>},
    {"count", kWhole, "N", "How many pairs",
     "Query", OpSet({kPairs}), Into<AsWhole<0, kMaxRandomPairs>, &Request::generate, &GenerateOptions::count>},
    {"transpose", kSwitch, "", "Swap the pattern's x and y",
     "Map", OpSet({kGen}), Into<AsSwitch, &Request::generate, &GenerateOptions::transpose>},
    {"seed", kWhole, "S", "The same seed gives the same output everywhere (default: 1)",
     "Output", OpSet({kGen, kPairs}), Into<AsWhole<0, INT64_MAX>, &Request::generate, &GenerateOptions::seed>},

    {"points", kTable, "FILE", "Rows of x,y: print the length and nearest source of each",
     "Output", OpSet({kField}), kIntoTable<&Request::points>, &Request::points},
    {"cells", kSwitch, "", "Print every cell of the path",
     "Output", OpSet({kPath}), kSwitchOn<&Request::cells>},
    {"field", kSwitch, "", "Shade by the length from the starts, or to the goals",
     "Output", OpSet({kDraw}), kSwitchOn<&Request::field>},
    {"cuts", kSwitch, "", "Mark the cells whose blocking would split a region",
     "Output", OpSet({kDraw}), kSwitchOn<&Request::cuts>},
    {"rooms", kSwitch, "", "Outline the rooms",
     "Output", OpSet({kDraw}), kSwitchOn<&Request::rooms>},
    {"width", kWhole, "PIXELS", "The picture's width (default: up to 1000)",
     "Output", OpSet({kDraw}), Into<AsWhole<1, kMaxPictureSide>, &Request::width>},
    {"output", kValue, "FILE.png", "Where to write it (default: draw in the terminal)",
     "Output", OpSet({kDraw}), Into<AsFileName, &Request::output>},
    {"output", kValue, "FILE.geojson", "Write a line for each path instead, on a map with a frame",
     "Output", OpSet({kPath}), Into<AsFileName, &Request::output>},
    {"output", kValue, "FILE.npy|FILE.tif", "Write each cell's length, as float64 [y, x] with inf for none, or as GeoTIFF",
     "Output", OpSet({kField}), Into<AsFileName, &Request::output>},
    {"output", kValue, "FILE.npy|FILE.tif", "Write each cell's region, as int32 [y, x] or GeoTIFF; -1 for none",
     "Output", OpSet({kRegions}), Into<AsFileName, &Request::output>},
    {"output", kValue, "FILE.gri", "Where to write it",
     "Output", OpSet({kIndex}), Into<AsFileName, &Request::output>},
    {"output", kValue, "FILE", "A list, .map, .png or .npy (default: a list on standard output)",
     "Output", OpSet({kGen, kSave}), Into<AsFileName, &Request::output>},
    {"output", kValue, "FILE", "CSV, or a .scen with exact lengths (default: standard output)",
     "Output", OpSet({kPairs}), Into<AsFileName, &Request::output>},
    {"file", kValue, "FILE", "The same as `output`",
     "Output", OpSet({kSave}), Into<AsFileName, &Request::output>},
    {"window", kValue, "X1,Y1,X2,Y2", "The part of the map to write, or a floor (default: all of it)",
     "Output", OpSet({kDraw, kField, kRegions}), Into<AsText, &Request::window>},
    {"json", kSwitch, "", "Print one JSON object a line",
     "Output", kPairOps | OpSet({kField, kRegions, kCuts, kPairs, kDraw, kRoute, kLive}), kSwitchOn<&Request::json>},
    {"port", kWhole, "N", "The port to listen on (default: any that is free)",
     "Output", OpSet({kView}), Into<AsWhole<0, 65535>, &Request::port>},
    {"no-browser", kSwitch, "", "Only print the page's address",
     "Output", OpSet({kView}), kSwitchOn<&Request::no_browser>},

    {"diagonal", kValue, "RULE", "never (default), clear, graze, squeeze, or any angle: any (default on the globe)",
     "Movement", kMoverOps, kIntoModel<ParseDiagonal, &ModelChoice::diagonal>},
    {"diagonal-cost", kValue, "sqrt2|1", "The length of a diagonal step (default: sqrt2)",
     "Movement", kMoverOps, kIntoModel<ParseDiagonalCost, &ModelChoice::diagonal_cost>},
    {"agent", kWhole, "N", "The mover is an N by N square, named by its lowest x and y",
     "Movement", kMoverOps, kIntoModel<AsWhole<1, INT32_MAX>, &ModelChoice::agent>},
    {"radius", kValue, "R", "The mover is a disc, with this radius in the map's units",
     "Movement", kMoverOps, kIntoModel<AsLength, &ModelChoice::radius>},
    {"step-cost", kValue, "entered|mean", "On terrain: the cost of the cell entered (default), or of both",
     "Movement", kMoverOps, kIntoModel<ParseStepCost, &ModelChoice::step_cost>},
    {"turn-cost", kValue, "C", "What each quarter turn adds to the length, under the rule never",
     "Movement", kTurnOps, Into<AsLength, &Request::turn_cost>},
    {"leave", kValue, "+x|-x|+y|-y", "How the mover faces at the start",
     "Movement", kTurnOps, kIntoTurns<ParseHeading, &Turns::leave>},
    {"arrive", kValue, "+x|-x|+y|-y", "How it must face at the end",
     "Movement", kTurnOps, kIntoTurns<ParseHeading, &Turns::arrive>},

    {"format", kValue, "NAME", "How to read the file (default: by its name and content)",
     kReadingGroup, kMapOps, kIntoRead<ParseFormat, &ReadOptions::format>},
    {"size", kValue, "WxH", "The size of an obstacle list's grid",
     kReadingGroup, kMapOps, IntoBounds<ParseSize>},
    {"bounds", kValue, "X1,Y1,X2,Y2|open", "Its first and last cells instead",
     kReadingGroup, kMapOps, IntoBounds<ParseBounds>},
    {"clip", kSwitch, "", "Drop obstacles and zones that are outside the bounds",
     kReadingGroup, kMapOps, kIntoRead<AsSwitch, &ReadOptions::clip>},
    {"columns", kList, "NAMES", "The columns of a list to read, such as x,y",
     kReadingGroup, kMapOps, kIntoRead<AsText, &ReadOptions::columns>},
    {"blocked", kList, "VALUES", "What is an obstacle: values, tiles or tests, such as 1, '#,T', '>0' or none",
     kReadingGroup, kMapOps, kIntoRead<AsText, &ReadOptions::blocked>},
    {"invert", kSwitch, "", "The file names the free cells",
     kReadingGroup, kMapOps, kIntoRead<AsSwitch, &ReadOptions::invert>},
    {"costs", kList, "T=C,...|values", "Passable tiles and their costs, as S=3,W=10; or the numbers are costs",
     kReadingGroup, kMapOps, IntoCosts},
    {"terrain", kValue, "FILE", "Costs: rows of x1,y1,x2,y2,cost, shapes with a cost, or a raster",
     kReadingGroup, kMapOps, kIntoRead<AsFileName, &ReadOptions::terrain>},
    {"add", kRepeated, "FILE", "Lay another map's obstacles on top; may be repeated",
     kReadingGroup, kMapOps, kIntoRead<AsFileName, &ReadOptions::add>},
    {"clear", kRepeated, "FILE", "Free what another map blocks, after every `add`; may be repeated",
     kReadingGroup, kMapOps, kIntoRead<AsFileName, &ReadOptions::clear>},
    {"floor", kRepeated, "FILE", "Another floor, from 1 up; points are then X,Y,FLOOR; may be repeated",
     kReadingGroup, kMapOps, kIntoRead<AsFileName, &ReadOptions::floors>},
    {"links", kValue, "FILE", "Stairs and portals: rows of from_x,from_y,to_x,to_y,cost[,one_way,name]",
     kReadingGroup, kMapOps, kIntoRead<AsFileName, &ReadOptions::links>},
    {"surface", kValue, "plane|globe", "What the map lies on (default: globe for a file in degrees)",
     kReadingGroup, kMapOps, kIntoRead<ParseSurface, &ReadOptions::surface>},
    {"unknown", kValue, "blocked|free", "ROS: what unknown space is (default: blocked)",
     kReadingGroup, kMapOps, kIntoRead<AsUnknownRule, &ReadOptions::unknown_is_free>},
    {"layer", kRepeated, "NAME", "The layer, band or array to read; layers may be repeated",
     kReadingGroup, kMapOps, IntoLayers},
    {"resolution", kValue, "R", "Shapes: a cell's side, in the file's units",
     kReadingGroup, kMapOps, kIntoRead<AsNumber, &ReadOptions::resolution>},
    {"extent", kValue, "X1,Y1,X2,Y2", "Shapes: the box to cover (default: the file's own, or the whole globe)",
     kReadingGroup, kMapOps, kIntoRead<AsExtent, &ReadOptions::extent>},
    {"cover", kValue, "touched|centre", "Shapes: which cells a polygon blocks (default: touched)",
     kReadingGroup, kMapOps, kIntoRead<ParseCoverRule, &ReadOptions::cover>},

    {"directed", kSwitch, "", "Each edge runs one way",
     "Graph", OpSet({kRoute}), Into<AsSwitch, &Request::graph, &GraphOptions::directed>},
    {"format", kValue, "NAME", "edges or dimacs",
     "Graph", OpSet({kRoute}), Into<ParseGraphFormat, &Request::graph, &GraphOptions::format>},
    {"columns", kList, "NAMES", "The columns to read, such as city1,city2,km",
     "Graph", OpSet({kRoute}), Into<AsText, &Request::graph, &GraphOptions::columns>},

    {"units", kValue, "map|cells", "Of points, lengths and the radius (default: the map's own, such as metres)",
     "Other", kMoverOps | kEditOps | kGroupOps | OpSet({kInfo, kMark, kUndo, kSave}), IntoUnits},
    {"lengths", kValue, "km|m|nmi|mi", "On the globe: the unit of lengths and the radius (default: km)",
     "Other", kMoverOps | OpSet({kInfo, kLink}), kIntoRead<ParseLengthUnit, &ReadOptions::lengths>},
    {"method", kValue, "NAME", "auto (default), sparse, bfs or dijkstra",
     "Other", OpSet({kPath, kField, kDraw, kLive, kView}), Into<ParseMethod, &Request::search, &PathOptions::method>},
    {"method", kValue, "NAME", "auto (default), bfs or dijkstra",
     "Other", OpSet({kRoute}), Into<ParseMethod, &Request::search, &PathOptions::method>},
    {"threads", kWhole, "N", "Threads to use (default: all cores)",
     "Other", kMapOps | OpSet({kRoute}), kIntoRead<AsWhole<0, 4096>, &ReadOptions::threads>},
    {"max-rooms", kWhole, "N", "Refuse a map that needs more rooms (default: 1e8)",
     "Other", kMapOps, kIntoRead<AsWhole<1, kHighestMaxRooms>, &ReadOptions::max_rooms>},
    {"max-search-memory", kValue, "BYTES", "For one search, such as 4G (default: 1G)",
     "Other", kMapOps, Into<AsBytes, &Request::search, &PathOptions::max_search_memory>},
};
// clang-format on

}  // namespace

std::span<const Option> Options() { return kOptionTable; }

}  // namespace gridreach
