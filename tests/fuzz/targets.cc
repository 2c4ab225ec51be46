#include "fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <functional>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/ros.h"
#include "formats/scenario.h"
#include "gridreach/gridreach.h"
#include "requests/live_lines.h"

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
  std::array<int32_t, 1> label{};
  index->Labels(Rect::OfCell(middle), label).IgnoreError();
  Draw(*index, {.fit = 16}).IgnoreError();
  return true;
}

// Whether the file is a map under any of these options.
bool UseEach(const std::string& path, Format format, std::vector<ReadOptions> each) {
  bool any = false;
  for (ReadOptions& options : each) {
    options.format = format;
    any |= Use(OpenIndex(path, options));
  }
  return any;
}

// Reads a table of links for an open map, with an upper floor and without.
bool UseLinks(const std::string& bytes) {
  MemoryFiles files;
  files.Put("floor", "size 24 11\n0 7 23 7\n");
  files.Put("links", bytes);
  const bool flat = Use(OpenIndex("floor", {.links = "links"}, files));
  return Use(OpenIndex("floor", {.links = "links", .floors = {"floor"}}, files)) || flat;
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

// Obeys lines of the live command, but no request that names a file.
bool UseLive(const std::string& bytes) {
  Workspace map({.op = Op::kView}, {}, {}, Index::Build(Map(Rect::OfSize(40, 30))).value());
  Reply out(Reply::Style::kJsonLines);
  LiveLines lines(map, out);
  for (const absl::string_view line : absl::StrSplit(bytes, '\n')) lines.Obey(line);
  return lines.bad_lines() == 0;
}

}  // namespace

std::string WithRightChecksums(std::string bytes) {
  constexpr size_t kHeader = 64;
  if (bytes.size() < kHeader) return bytes;
  const auto put = [&](size_t at, uint64_t value) {
    std::memcpy(&bytes[at], &value, sizeof value);
  };
  put(24, bytes.size());
  const bool has_sections = bytes[16] != 1;
  for (uint64_t at = kHeader, size = 0; has_sections && at + kHeader <= bytes.size(); at += size) {
    std::memcpy(&size, &bytes[at + 8], sizeof size);
    if (size < kHeader || size > bytes.size() - at) break;
    put(at, XXH3_64bits(&bytes[at + 8], size - 8));
  }
  put(8, XXH3_64bits(&bytes[16], (has_sections ? kHeader : bytes.size()) - 16));
  return bytes;
}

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
      {"image",
       [&] {
         return UseEach(path, Format::kImage, {{}, {.blocked = {">99"}, .costs = {{"<9", 2}}}});
       }},
      {"ros", [&] { return RosHeader::Read(path, SystemFiles()).ok(); }},
      {"gri", [&] { return Use(DecodeIndex(WithRightChecksums(bytes))); }},
      {"queries", [&] { return ReadAll<Query>(QueryReader::Open(path, bounds)); }},
      {"scenario",
       [&] {
         return ReadAll<Query, QueryReader>(
             OpenScenario(*LineReader::Open(SystemFiles(), path), bounds));
       }},
      {"edges",
       [&] {
         ReadAll<RouteQuery>(RouteQueryReader::Open(path));
         return UseGraph(path, GraphFormat::kEdges);
       }},
      {"dimacs", [&] { return UseGraph(path, GraphFormat::kDimacs); }},
      {"live", [&] { return UseLive(bytes); }},
      {"npy", [&] { return Use(OpenIndex(path, {.format = Format::kNpy, .blocked = {"1"}})); }},
      {"asc",
       [&] { return Use(OpenIndex(path, {.format = Format::kEsri, .costs_are_values = true})); }},
      {"npz",
       [&] {
         return UseEach(path, Format::kNpy, {{}, {.blocked = {">0.1"}, .layer = "last_axis"}});
       }},
      {"json",
       [&] {
         return UseEach(path, Format::kJson, {{}, {.blocked = {"1"}}});
       }},
      {"tiled",
       [&] {
         return UseEach(
             path, Format::kTiled,
             {{}, {.invert = true, .layer = "o"}, {.blocked = {"wall"}, .costs = {{"mud", 2}}}});
       }},
      {"geojson",
       [&] {
         return Use(OpenIndex(
             path, {.format = Format::kGeoJson, .resolution = 1, .extent = {{{0, 0}, {40, 30}}}}));
       }},
      {"links", [&] { return UseLinks(bytes); }},
      {"zones", [&] { return ReadZones(path, bounds).ok(); }},
  };
  return targets.at(target)();
}

}  // namespace gridreach
