// Reading and writing files. docs/formats.md describes each format.
//
// A path of "-" is standard input or output. Errors name the file, the line and the cause. Every
// file is written under a temporary name and then renamed, so a failure leaves the old one whole.

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/index.h"
#include "gridreach/map.h"
#include "gridreach/model.h"
#include "gridreach/roads.h"

namespace gridreach {

enum class Format : uint8_t { kAuto, kList, kPicture, kMatrix, kMovingAi, kImage, kRos, kIndex };
enum class GraphFormat : uint8_t { kAuto, kEdges, kDimacs };

absl::StatusOr<Format> ParseFormat(const std::string& name);
absl::StatusOr<GraphFormat> ParseGraphFormat(const std::string& name);

// An option that means nothing for the file's format is an error.
struct ReadOptions {
  Format format = Format::kAuto;  // By the extension, or for plain text by the content.
  // Overrides a list's own. A grid of the same size is moved there.
  std::optional<Rect> bounds;
  bool clip = false;                    // Drops obstacles that are wholly outside the bounds.
  bool invert = false;                  // The file names the free cells.
  std::vector<std::string> columns;     // The two or four columns of a list to read.
  std::vector<std::string> blocked;     // The values or tiles that are obstacles.
  std::map<std::string, double> costs;  // Values or tiles that are passable, and their costs.
  std::optional<bool> unknown_is_free;  // For ROS maps.

  ModelChoice model;
  bool radius_in_cells = false;  // Even if the map has a frame.
  int64_t max_rooms = kDefaultMaxRooms;
  int threads = 0;
};

struct MapFile {
  Map map;
  Model model;  // The options' choice, over what a saved index remembers.
};

absl::StatusOr<MapFile> ReadMap(const std::string& path, const ReadOptions& options = {});

// Reads and builds. A saved index is mapped into memory instead, unless the model calls for other
// arrays; its file may be replaced meanwhile, but must not be changed in place.
absl::StatusOr<Index> OpenIndex(const std::string& path, const ReadOptions& options = {});

// As an obstacle list, gzipped if the name ends in .gz. It leaves out a default start and goal, and
// fails if it would change the answers: with terrain or a frame, or under another format's
// extension.
absl::Status SaveList(const Map& map, const std::string& path);
absl::Status SaveIndex(const Index& index, const std::string& path);
// SaveIndex if the name ends in .gri, and otherwise SaveList.
absl::Status Save(const Index& index, const std::string& path);

// The bytes of a .gri file, and back.
std::string EncodeIndex(const Index& index);
absl::StatusOr<Index> DecodeIndex(std::span<const char> bytes);

// Streams a query file, or a MovingAI .scen, in bounded memory.
class QueryReader {
 public:
  // Points are in metres if there is a frame. A .scen must agree with `bounds`.
  static absl::StatusOr<std::unique_ptr<QueryReader>> Open(const std::string& path,
                                                           const Rect& bounds,
                                                           const std::optional<Frame>& frame = {},
                                                           int threads = 0);
  // Whether Open would read this as a .scen, whose lengths assume Diagonal::kClear.
  static bool IsScenario(const std::string& path);

  virtual ~QueryReader() = default;

  // Replaces `queries` with the next `count`, or with fewer at the end of the file.
  virtual absl::Status Read(size_t count, std::vector<Query>& queries) = 0;
};

struct GraphOptions {
  GraphFormat format = GraphFormat::kAuto;  // DIMACS for .gr, and otherwise an edge list.
  bool directed = false;                    // DIMACS arcs always are.
  std::vector<std::string> columns;         // From, to and perhaps weight.
};

absl::StatusOr<RoadGraph> ReadRoadGraph(const std::string& path, const GraphOptions& options = {});

// Streams a file of from,to pairs of names, as QueryReader does.
class RouteQueryReader {
 public:
  static absl::StatusOr<std::unique_ptr<RouteQueryReader>> Open(const std::string& path);
  virtual ~RouteQueryReader() = default;
  virtual absl::Status Read(size_t count, std::vector<RouteQuery>& queries) = 0;
};

}  // namespace gridreach
