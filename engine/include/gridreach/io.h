// Reading and writing files. docs/formats.md describes each format.
//
// A call that takes a path finds it in its last argument: the system's files by default, or any
// others, such as some in memory; see files.h. The Decode and Encode calls take and give bytes.
// Errors name the file, the line and the cause.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/files.h"
#include "gridreach/index.h"
#include "gridreach/map.h"
#include "gridreach/model.h"
#include "gridreach/roads.h"
#include "gridreach/shapes.h"

namespace gridreach {

enum class Format : uint8_t {
  kAuto,
  kList,
  kPicture,
  kMatrix,
  kMovingAi,
  kImage,
  kRos,
  kIndex,
  kNpy,
  kJson,
  kTiled,
  kGeoJson,
  kEsri,
  kGdal,  // Either of the next two, as the file turns out.
  kRaster,
  kVector
};
enum class GraphFormat : uint8_t { kAuto, kEdges, kDimacs };

absl::StatusOr<Format> ParseFormat(const std::string& name);
absl::StatusOr<GraphFormat> ParseGraphFormat(const std::string& name);

// The format that a name's extension stands for, or kAuto if only the content can tell.
Format FormatOfName(const std::string& path);

// What a run has read. It keeps the run's outputs from replacing its inputs.
class ReadReport {
 public:
  struct File {
    std::string path;  // As Files::LastingName gives it.
    // The format in which the map may be saved over this file, or kAuto if nothing may replace it.
    Format rewritable_as = Format::kAuto;
  };

  // ReadMap and OpenIndex add the files that they touch. Add any other input, such as queries.
  void AddFile(const std::string& path, Format rewritable_as = Format::kAuto,
               Files& files = SystemFiles());
  const std::vector<File>& files() const { return files_; }

  // Fails if `path` is one of the files, under any name or link.
  absl::Status CheckOutput(const std::string& path, Files& files = SystemFiles()) const;
  // The same for saving the map itself. That may replace its own file, in the same format, if the
  // file holds nothing else: no header, name or comment, and no obstacle beyond the bounds.
  absl::Status CheckMapOutput(const std::string& path, Files& files = SystemFiles()) const;

  Format format = Format::kAuto;  // That the map was read as.
  // Whether a ROS map has unknown space, and that was blocked.
  bool blocked_unknown = false;

 private:
  absl::Status Check(const std::string& path, Format format, Files& files) const;

  std::vector<File> files_;
};

// An option that means nothing for the file's format is an error.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): callers rely on this order.
struct ReadOptions {
  Format format = Format::kAuto;  // By the extension, or for plain text by the content.
  // Overrides a list's own. A grid of the same size is moved there.
  std::optional<Rect> bounds;
  bool clip = false;                    // Drops obstacles that are wholly outside the bounds.
  bool invert = false;                  // The file names the free cells.
  std::vector<std::string> columns;     // The two or four columns of a list to read.
  std::vector<std::string> blocked;     // The obstacles: values, tiles, or tests such as ">0".
  std::map<std::string, double> costs;  // Values or tiles that are passable, and their costs.
  std::optional<bool> unknown_is_free;  // For ROS maps.

  ModelChoice model;
  bool radius_in_cells = false;  // Even if the map has a frame.
  int64_t max_rooms = kDefaultMaxRooms;
  int threads = 0;

  bool costs_are_values = false;  // The numbers of a matrix or a raster are its costs.
  std::string layer;              // The layer, band or array to read, where a file has several.
  // For shapes: a cell's side, the box to cover if not the file's own, and the cells to block.
  std::optional<double> resolution;
  std::optional<Extent> extent;
  std::optional<Cover> cover;
  // Other maps, whose obstacles are laid on top. Each takes those of these options that suit its
  // format; see docs/formats.md.
  std::vector<std::string> add;
  std::string terrain;            // Costs to lay on top: a table of zones, shapes or a raster.
  bool terrain_in_cells = false;  // Even if the map has a frame.

  ReadReport* report = nullptr;  // Filled in, if it is given.

  // More maps, whose obstacles are freed after every one of `add`.
  std::vector<std::string> clear;
  std::optional<Surface> surface;     // By default the globe, if the file is in degrees.
  std::optional<LengthUnit> lengths;  // On the globe, of the radius. By default km.

  std::vector<std::string> more_layers;  // Read together with `layer`.
  std::optional<std::string> links;      // A table of links between cells.
  // The maps of floors 1, 2 and so on. Like those of `add`, each takes the options that suit it.
  std::vector<std::string> floors;
};

// How a mover moves if nobody chooses: at any angle on the globe, or there with terrain by
// Diagonal::kClear; and otherwise as in a plain Model.
Model DefaultModel(const Legend& legend);
// The options' choice of model, over `stored`, for a map with this legend.
absl::StatusOr<Model> ChooseModel(const ReadOptions& options, const Model& stored,
                                  const Legend& legend);

struct MapFile {
  Map map;
  Model model;  // The options' choice, over what a saved index remembers.
};

absl::StatusOr<MapFile> ReadMap(const std::string& path, const ReadOptions& options = {},
                                Files& files = SystemFiles());

// The same from a file's bytes. Any format but plain text must be named in the options. A ROS map
// is two files, so it needs MemoryFiles instead.
absl::StatusOr<MapFile> DecodeMap(std::string bytes, const ReadOptions& options = {});

// Reads and builds. A saved index needs no building, unless the options change its map or its
// model.
absl::StatusOr<Index> OpenIndex(const std::string& path, const ReadOptions& options = {},
                                Files& files = SystemFiles());

// As an obstacle list, gzipped if the name ends in .gz. It leaves out a default start and goal, and
// fails if it would change the answers: with terrain or a frame, or under another format's
// extension.
absl::Status SaveList(const Map& map, const std::string& path, Files& files = SystemFiles());
// The text that SaveList writes.
absl::StatusOr<std::string> EncodeList(const Map& map);
absl::Status SaveIndex(const Index& index, const std::string& path, Files& files = SystemFiles());
// By the extension: a MovingAI .map, a black and white .png, a boolean .npy, or else SaveList. The
// first three count from 0,0, and like a list hold no terrain and no frame.
absl::Status SaveMap(const Map& map, const std::string& path, Files& files = SystemFiles());
// The bytes that SaveMap writes, as kList, kMovingAi, kImage or kNpy.
absl::StatusOr<std::string> EncodeMap(const Map& map, Format format);
// SaveIndex if the name ends in .gri, and otherwise SaveMap.
absl::Status Save(const Index& index, const std::string& path, Files& files = SystemFiles());

// A table of x1,y1,x2,y2,cost or x,y,cost, in the frame's units if there is one. A zone that is
// wholly outside `bounds` is an error, unless `clip` drops it.
absl::StatusOr<std::vector<Zone>> ReadZones(const std::string& path, const Rect& bounds,
                                            const std::optional<Frame>& frame = {},
                                            bool clip = false, Files& files = SystemFiles());
// The same table, in cells.
absl::Status SaveZones(std::span<const Zone> zones, const std::string& path,
                       Files& files = SystemFiles());

// Sets one value for each cell of `part`, row by row.
template <typename T>
using FillArray = std::function<absl::Status(const Rect& part, std::span<T> values)>;

// A .npy array over `window`, indexed [y, x]. It is asked for in parts, so memory stays bounded.
absl::Status SaveInt32Array(const Rect& window, const FillArray<int32_t>& fill,
                            const std::string& path, Files& files = SystemFiles());
absl::Status SaveFloat64Array(const Rect& window, const FillArray<double>& fill,
                              const std::string& path, Files& files = SystemFiles());
// The same, or if the name ends in .tif or .tiff, a GeoTIFF with the legend's frame and coordinate
// system. Its no-data is -1, or NaN in place of infinity.
absl::Status SaveInt32Array(const Rect& window, const Legend& legend,
                            const FillArray<int32_t>& fill, const std::string& path,
                            Files& files = SystemFiles());
absl::Status SaveFloat64Array(const Rect& window, const Legend& legend,
                              const FillArray<double>& fill, const std::string& path,
                              Files& files = SystemFiles());

// A table of x,y, in the frame's units if there is one.
absl::StatusOr<std::vector<Point>> ReadPoints(const std::string& path,
                                              const std::optional<Frame>& frame = {},
                                              int threads = 0, Files& files = SystemFiles());
// The same, with each point's name if the header has a column `name`.
struct NamedPoints {
  std::vector<Point> points;
  std::optional<std::vector<std::string>> names;
};
absl::StatusOr<NamedPoints> ReadNamedPoints(const std::string& path,
                                            const std::optional<Frame>& frame = {}, int threads = 0,
                                            Files& files = SystemFiles());
// A field's sources: as ReadPoints, but a row may also be a rectangle, x1,y1,x2,y2.
absl::StatusOr<std::vector<Rect>> ReadSources(const std::string& path,
                                              const std::optional<Frame>& frame = {},
                                              int threads = 0, Files& files = SystemFiles());

// A query file, in the frame's units if there is one.
absl::Status SaveQueries(std::span<const Query> queries, const std::optional<Frame>& frame,
                         const std::string& path, Files& files = SystemFiles());
// A MovingAI .scen for the map called `map_name`, in cells, with each pair's exact length under the
// index's model. Other programs expect Diagonal::kClear. Fails if a pair has no path.
absl::Status SaveScenario(const Index& index, std::span<const Query> queries,
                          const std::string& map_name, const std::string& path, int threads = 0,
                          Files& files = SystemFiles());

// The bytes of a .gri file, and back.
std::string EncodeIndex(const Index& index);
absl::StatusOr<Index> DecodeIndex(std::span<const char> bytes);

// The columns `from_name` and `to_name` of some queries, where their table has them.
struct QueryNames {
  std::optional<std::vector<std::string>> from;
  std::optional<std::vector<std::string>> to;
};

// Streams a query file, or a MovingAI .scen, in bounded memory.
class QueryReader {
 public:
  // Points are in the frame's units if there is one. A .scen must agree with `bounds`.
  static absl::StatusOr<std::unique_ptr<QueryReader>> Open(const std::string& path,
                                                           const Rect& bounds,
                                                           const std::optional<Frame>& frame = {},
                                                           int threads = 0,
                                                           Files& files = SystemFiles());
  // Whether Open would read this as a .scen, whose lengths assume Diagonal::kClear.
  static bool IsScenario(const std::string& path);

  virtual ~QueryReader() = default;

  // Replaces `queries` with the next `count`, or with fewer at the end of the file.
  virtual absl::Status Read(size_t count, std::vector<Query>& queries) = 0;
  // Of the queries that Read last gave.
  const QueryNames& names() const { return names_; }

 protected:
  QueryNames names_;
};

struct GraphOptions {
  GraphFormat format = GraphFormat::kAuto;  // DIMACS for .gr, and otherwise an edge list.
  bool directed = false;                    // DIMACS arcs always are.
  std::vector<std::string> columns;         // From, to and perhaps weight.
};

absl::StatusOr<RoadGraph> ReadRoadGraph(const std::string& path, const GraphOptions& options = {},
                                        Files& files = SystemFiles());

// Streams a file of from,to pairs of names, as QueryReader does.
class RouteQueryReader {
 public:
  static absl::StatusOr<std::unique_ptr<RouteQueryReader>> Open(const std::string& path,
                                                                Files& files = SystemFiles());
  virtual ~RouteQueryReader() = default;
  virtual absl::Status Read(size_t count, std::vector<RouteQuery>& queries) = 0;
};

}  // namespace gridreach
