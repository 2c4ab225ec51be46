#include "fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <functional>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "formats/ros.h"
#include "formats/scenario.h"
#include "gridreach/gridreach.h"
#include "requests/live_command.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gridreach {
namespace {

// Asks an index everything. Errors are fine: the sanitizers look for worse.
bool Use(const absl::StatusOr<Index>& index) {
  if (!index.ok()) return false;
  const Rect bounds = index->bounds();
  const Point middle = {(bounds.x1 + bounds.x2) / 2, (bounds.y1 + bounds.y2) / 2};
  index->Regions().IgnoreError();
  for (const Point to : {middle, bounds.high()}) {
    index->FindWall(bounds.low(), to).IgnoreError();
    PathFinder(*index, {.nearest = true}).Find(bounds.low(), to).IgnoreError();
  }
  Draw(*index, {.fit = 16}).IgnoreError();
  return true;
}

template <typename Row, typename Reader>
bool ReadAll(const absl::StatusOr<std::unique_ptr<Reader>>& reader) {
  std::vector<Row> rows;
  return reader.ok() && (*reader)->Read(SIZE_MAX, rows).ok();
}

bool UseGraph(const std::string& path, GraphFormat format) {
  const absl::StatusOr<RoadGraph> graph = ReadRoadGraph(path, {.format = format});
  return graph.ok() && Router(*graph).Find("1", "2").ok();
}

// With the size and checksum made right, so that changes reach the code behind them.
bool UseSavedIndex(std::string bytes) {
  if (bytes.size() >= 32) {
    const uint64_t size = bytes.size();
    std::memcpy(&bytes[24], &size, sizeof size);
    const uint64_t checksum = XXH3_64bits(&bytes[16], bytes.size() - 16);
    std::memcpy(&bytes[8], &checksum, sizeof checksum);
  }
  return Use(DecodeIndex(bytes));
}

}  // namespace

bool RunFuzzTarget(const std::string& target, const std::string& bytes) {
  const int file = memfd_create("input", 0);
  const absl::Cleanup closer = [&] { close(file); };
  if (write(file, bytes.data(), bytes.size()) != std::ssize(bytes)) std::abort();
  const std::string path = absl::StrCat("/proc/self/fd/", file);
  const Rect bounds = Rect::OfSize(4, 3);

  const std::map<std::string, std::function<bool()>> targets = {
      {"list", [&] { return Use(OpenIndex(path)); }},
      {"picture", [&] { return Use(OpenIndex(path, {.format = Format::kPicture})); }},
      {"matrix",
       [&] {
         return Use(OpenIndex(path, {.blocked = {"1"}, .costs = {{"2", 3}}}));
       }},
      {"movingai", [&] { return Use(OpenIndex(path, {.format = Format::kMovingAi})); }},
      {"image", [&] { return Use(OpenIndex(path, {.format = Format::kImage})); }},
      {"ros", [&] { return RosHeader::Read(path).ok(); }},
      {"gri", [&] { return UseSavedIndex(bytes); }},
      {"queries", [&] { return ReadAll<Query>(QueryReader::Open(path, bounds)); }},
      {"scenario",
       [&] { return ReadAll<Query, QueryReader>(OpenScenario(*LineReader::Open(path), bounds)); }},
      {"edges",
       [&] {
         ReadAll<RouteQuery>(RouteQueryReader::Open(path));
         return UseGraph(path, GraphFormat::kEdges);
       }},
      {"dimacs", [&] { return UseGraph(path, GraphFormat::kDimacs); }},
      {"live",
       [&] {
         return LiveCommand::Parse(bytes, {}).ok() || LiveCommand::Parse(bytes, Frame{}).ok();
       }},
  };
  return targets.at(target)();
}

}  // namespace gridreach
