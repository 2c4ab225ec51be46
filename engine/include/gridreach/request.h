// A request, as every front end makes it: an operation, and options given by name.
//
//   gridreach::Request request = {.op = gridreach::Op::kPath, .subject = "map.txt"};
//   request.Set("from", "0,0");
//   request.Set("diagonal", "clear");
//
// One table of options serves the command's flags, the keys of JSON and Python's keywords. The
// engine's messages name them in backticks, as `size` or `method=sparse`, for Respell.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/generate.h"
#include "gridreach/io.h"
#include "gridreach/live.h"
#include "gridreach/path.h"
#include "gridreach/units.h"

namespace gridreach {

enum class Op : uint8_t {
  // Questions about a map.
  kReach,
  kPath,
  kField,
  kRegions,
  kCuts,
  kPairs,
  kDraw,
  kIndex,
  // Questions that need no map.
  kRoute,
  kGen,
  // Commands that open a session.
  kLive,
  kView,
  // Requests that only a session takes.
  kInfo,
  kBlock,
  kClear,
  kCost,
  kSet,
  kLink,
  kRemove,
  kWouldCut,
  kMovement,
  kMark,
  kUndo,
  kSave,
};

// Such as "reach" and "would-cut", and back.
const char* Name(Op op);
absl::StatusOr<Op> ParseOp(const std::string& name);

// A table of numbers or names: in a file, or given row by row.
struct Rows {
  std::optional<std::string> file;
  std::optional<std::vector<std::vector<std::string>>> given;

  explicit operator bool() const { return file || given; }
};

struct Request {
  Op op = Op::kReach;
  std::string subject;  // The file of the map or the graph, or the kind of map to generate.

  ReadOptions read;  // With the movement and the threads.
  GraphOptions graph;
  GenerateOptions generate;
  PathOptions search;            // In cells. `turn_cost` takes the place of its cost for a turn.
  std::optional<bool> in_cells;  // By default, the map's own units.

  // Places stay text until the map is open, as it decides their units.
  std::vector<std::string> from;
  std::vector<std::string> to;
  std::optional<std::string> at;
  std::optional<std::string> rect;
  std::optional<std::string> window;
  Rows queries;
  Rows starts;
  Rows goals;
  Rows points;

  // Of an edit.
  Rows rects;  // In place of `rect`. Only given, never a file.
  Rows tiles;  // The rows of a chunk. Likewise.
  std::optional<std::string> origin;
  std::string group;  // Empty for the map's own.
  std::string name;   // Of a link.
  bool one_way = false;

  std::optional<std::string> output;
  std::optional<Rect> size;  // Of a map to generate.
  std::optional<double> limit;
  std::optional<double> cost;
  std::optional<double> snap;
  std::optional<double> turn_cost;
  std::optional<int32_t> width;
  bool straight = false;
  bool why = false;
  bool breach = false;
  bool cells = false;
  bool rooms = false;
  bool field = false;
  bool cuts = false;
  bool json = false;

  int port = 0;  // 0 means any that is free.
  bool no_browser = false;

  // Sets the option of this name, if `op` has it. A switch takes "true" or "false".
  absl::Status Set(absl::string_view name, absl::string_view text);
  // Fails for options that are missing, or that do not go together. It reads no file.
  absl::Status Check() const;

  // What it asks of a search, in cells, if its lengths are in these units.
  PathOptions PathOptionsIn(const Units& units) const;
  FieldOptions FieldOptionsIn(const Units& units, Direction direction) const;
  // Likewise. Nothing unless it has `snap`.
  std::optional<Snapper> SnapperOn(LiveIndex& map, const Units& units) const;

  // Whether a table gives its starts or goals.
  bool is_batch() const { return queries || starts || goals; }
  // The files that it names for reading.
  std::vector<std::string> Inputs() const;
};

// The group of the options that say how to read a map's file.
inline constexpr const char* kReadingGroup = "Reading the map";

struct Option {  // NOLINT(clang-analyzer-optin.performance.Padding): in the order of its table.
  enum class Kind : uint8_t {
    kSwitch,
    kWhole,
    kValue,
    kRepeated,  // May be given several times.
    kList,      // Items, which a text separates by commas.
    kTable,     // A file, or in JSON the rows themselves.
  };

  const char* name;  // With hyphens: "diagonal-cost".
  Kind kind;
  const char* value;  // What it takes, for the help: "X,Y".
  const char* help;
  const char* group;  // A heading for the help. Empty for the command's argument.
  uint32_t ops;       // One bit for each Op that has it.
  absl::Status (*read)(Request& request, const std::string& item);
  Rows Request::*table = nullptr;

  // The name with underscores, as in JSON and Python.
  std::string Key() const;
  bool AppliesTo(Op op) const { return (ops >> static_cast<int>(op) & 1) != 0; }
  // Errors name the option.
  absl::Status Set(Request& request, absl::string_view text) const;
  absl::Status SetItem(Request& request, const std::string& item) const;
};

// Every option, in the order of the help. Two may share a name, for different operations.
std::span<const Option> Options();
// Underscores count as hyphens. Null if `op` has no such option.
const Option* FindOption(Op op, absl::string_view name);

// Replaces each `name` or `name=value` of an option in a message by what `spell` makes of it.
using Speller = absl::FunctionRef<std::string(const Option& option, const std::string& value)>;
std::string Respell(absl::string_view message, Speller spell);

}  // namespace gridreach
