// Writes the formats that are rows of text: lists, zones, queries and scenarios.

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "formats/writers.h"
#include "gridreach/io.h"
#include "gridreach/path.h"
#include "map/checks.h"
#include "text/file.h"

namespace gridreach {
namespace {

// Sends `header`, and then what `add_row` appends for each of `count` rows, in bounded memory.
absl::Status SendRows(ByteSink sink, absl::string_view header, size_t count,
                      absl::FunctionRef<void(size_t, fmt::appender)> add_row) {
  constexpr size_t kPiece = size_t{1} << 18;
  GR_TRY(sink(header));
  fmt::memory_buffer text;
  for (size_t i = 0; i < count; ++i) {
    add_row(i, fmt::appender(text));
    if (text.size() < kPiece && i + 1 < count) continue;
    GR_TRY(sink({text.data(), text.size()}));
    text.clear();
  }
  return absl::OkStatus();
}

absl::Status WriteRows(Files& files, const std::string& path, absl::string_view header,
                       size_t count, absl::FunctionRef<void(size_t, fmt::appender)> add_row) {
  if (FormatOfName(path) != Format::kAuto) {
    return Invalid(path, ": this extension is a map format's, and this file is a table; use .csv");
  }
  return WriteStream(files, path,
                     [&](ByteSink sink) { return SendRows(sink, header, count, add_row); });
}

absl::Status CheckFitsList(const Map& map) {
  GR_TRY(map.Check());
  if (HasOnlyObstacles(map.legend())) return absl::OkStatus();
  return Invalid(
      "an obstacle list cannot hold terrain costs or a frame, nor links or floors; save a .gri");
}

// Rectangles come first, and then cells.
absl::Status SendList(ByteSink sink, const Map& map) {
  const Rect& bounds = map.bounds();
  const std::string header = bounds.low() == Point{}
                                 ? absl::StrCat("size ", bounds.width(), " ", bounds.height(), "\n")
                                 : absl::StrCat("bounds ", bounds.x1, " ", bounds.y1, " ",
                                                bounds.x2, " ", bounds.y2, "\n");
  const std::vector<Rect> rects = map.ToRects();
  GR_TRY(SendRows(sink, header, rects.size(), [&](size_t i, fmt::appender out) {
    const Rect& r = rects[i];
    if (r.area() > 1) fmt::format_to(out, FMT_COMPILE("{} {} {} {}\n"), r.x1, r.y1, r.x2, r.y2);
  }));
  return SendRows(sink, "", rects.size(), [&](size_t i, fmt::appender out) {
    if (rects[i].area() == 1) fmt::format_to(out, FMT_COMPILE("{} {}\n"), rects[i].x1, rects[i].y1);
  });
}

absl::StatusOr<std::vector<double>> LengthsOf(const Index& index, std::span<const Query> queries,
                                              int threads) {
  constexpr size_t kSlice = size_t{1} << 16;
  PathBatch batch(index, {.waypoints = false}, threads);
  std::vector<double> lengths;
  while (lengths.size() < queries.size()) {
    const auto rest = queries.subspan(lengths.size());
    GR_ASSIGN(const std::vector<Path> paths, batch.Find(rest.first(std::min(kSlice, rest.size()))));
    for (const Path& path : paths) {
      const Query& query = queries[lengths.size()];
      if (!path.found()) {
        return Invalid("a scenario needs a length, but there is no path from ",
                       ToString(query.from), " to ", ToString(query.to));
      }
      lengths.push_back(path.length());
    }
  }
  return lengths;
}

}  // namespace

absl::StatusOr<std::string> EncodeList(const Map& map) {
  GR_TRY(CheckFitsList(map));
  std::string text;
  const auto append = [&](absl::string_view piece) {
    absl::StrAppend(&text, piece);
    return absl::OkStatus();
  };
  GR_TRY(SendList(append, map));
  return text;
}

absl::Status SaveList(const Map& map, const std::string& path, Files& files) {
  GR_TRY(At(path, CheckFitsList(map)));
  if (FormatOfName(path) != Format::kAuto) {
    return Invalid(path, ": an obstacle list would not load under this extension; use .txt");
  }
  return WriteStream(files, path, [&](ByteSink sink) { return SendList(sink, map); });
}

absl::Status SaveZones(std::span<const Zone> zones, const std::string& path, Files& files) {
  return WriteRows(
      files, path, "x1,y1,x2,y2,cost\n", zones.size(), [&](size_t i, fmt::appender out) {
        const auto& [r, cost] = zones[i];
        fmt::format_to(out, FMT_COMPILE("{},{},{},{},{}\n"), r.x1, r.y1, r.x2, r.y2, cost);
      });
}

absl::Status SaveQueryTable(std::span<const Query> queries, const Units& units,
                            const std::string& path, Files& files) {
  const auto add_point = [&](Point cell, char end, fmt::appender out) {
    const Position at = units.PositionOf(cell);
    if (units.frame()) {
      fmt::format_to(out, FMT_COMPILE("{},{}"), at.x, at.y);
    } else {
      fmt::format_to(out, FMT_COMPILE("{},{}"), static_cast<int32_t>(at.x),
                     static_cast<int32_t>(at.y));
    }
    if (units.has_floors()) fmt::format_to(out, FMT_COMPILE(",{}"), units.FloorOf(cell));
    *out = end;
  };
  const char* const header = units.has_floors() ? "from_x,from_y,from_floor,to_x,to_y,to_floor\n"
                                                : "from_x,from_y,to_x,to_y\n";
  return WriteRows(files, path, header, queries.size(), [&](size_t i, fmt::appender out) {
    add_point(queries[i].from, ',', out);
    add_point(queries[i].to, '\n', out);
  });
}

absl::Status SaveQueries(std::span<const Query> queries, const std::optional<Frame>& frame,
                         const std::string& path, Files& files) {
  return SaveQueryTable(queries, Units(frame), path, files);
}

absl::Status SaveScenario(const Index& index, std::span<const Query> queries,
                          const std::string& map_name, const std::string& path, int threads,
                          Files& files) {
  if (index.legend().floors || index.legend().links) {
    return Invalid(path, ": a .scen cannot say that a map has floors or links; write CSV");
  }
  GR_ASSIGN(const std::vector<double> lengths, LengthsOf(index, queries, threads));
  // The format has no quotes, and its readers split at any blank.
  std::string name = map_name.empty() ? "map" : map_name;
  std::ranges::replace_if(
      name, [](char c) { return absl::ascii_iscntrl(c) || c == ' ' || c == '"'; }, '_');
  return WriteRows(files, path, "version 1\n", queries.size(), [&](size_t i, fmt::appender out) {
    const auto& [from, to] = queries[i];
    const auto bucket = static_cast<int64_t>(std::min(lengths[i] / 4, 1e18));
    fmt::format_to(out, "{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", bucket, name,
                   index.bounds().width(), index.bounds().height(), from.x, from.y, to.x, to.y,
                   lengths[i]);
  });
}

}  // namespace gridreach
