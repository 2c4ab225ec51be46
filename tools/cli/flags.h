// The flags that several commands share.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "gridreach/io.h"
#include "gridreach/path.h"
#include "units.h"

namespace gridreach::cli {

Flag MapArgument();
Flag JsonFlag();
Flag ThreadsFlag();
FlagGroup MapFlags();
FlagGroup ModelFlags();
FlagGroup SearchFlags();
// --from, --to and --queries, followed by `more`.
FlagGroup QueryFlags(std::vector<Flag> more);

absl::StatusOr<int64_t> ParseBetween(const std::string& text, int64_t least, int64_t most);
absl::StatusOr<std::vector<std::string>> ParseList(const std::string& text);

// A parser for Arguments::Read, of whole numbers from `least` to `most`.
template <typename T>
auto Between(T least, T most) {
  return [=](const std::string& text) -> absl::StatusOr<T> {
    GR_ASSIGN(const int64_t value, ParseBetween(text, least, most));
    return static_cast<T>(value);
  };
}

absl::StatusOr<int> ThreadsOf(const Arguments& arguments);
absl::StatusOr<ReadOptions> ReadOptionsOf(const Arguments& arguments);
absl::StatusOr<PathOptions> PathOptionsOf(const Arguments& arguments);
absl::StatusOr<Units> UnitsOf(const Arguments& arguments, const Legend& legend);

// Checks, before any file is read, that there is one kind of query and one use of standard input.
absl::Status CheckQueryFlags(const Arguments& arguments, const std::string& file);

// A map, opened as the flags say.
struct OpenedMap {
  Index index;
  Units units;
  int threads;
  bool blocks_unknown;  // It is a ROS map, and --unknown free might change an answer.
};
absl::StatusOr<OpenedMap> OpenMap(const Arguments& arguments);

// From --from and --to, or else the map's own start and goal.
absl::StatusOr<Query> QueryOf(const Arguments& arguments, const OpenedMap& map);

}  // namespace gridreach::cli
