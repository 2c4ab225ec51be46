// Chooses a map's writer.

#include <algorithm>

#include "base/status.h"
#include "formats/writers.h"
#include "gridreach/io.h"
#include "map/checks.h"
#include "text/file.h"

namespace gridreach {

absl::Status CheckWrittenSize(const Rect& window) {
  GR_TRY(CheckBounds(window));
  if (window.area() <= kMaxWrittenCells) return absl::OkStatus();
  return OverLimit("a file with one value a cell is limited to ", kMaxWrittenCells,
                   " cells, and this would have ", window.width(), "x", window.height());
}

absl::Status ForEachPart(const Rect& window, int64_t most_cells,
                         absl::FunctionRef<absl::Status(const Rect&)> visit) {
  const int64_t columns = std::min(window.width(), most_cells);
  const int64_t rows = most_cells / columns;
  const auto last = [](int64_t first, int64_t count, int32_t limit) {
    return static_cast<int32_t>(std::min<int64_t>(first + count - 1, limit));
  };
  for (int64_t y = window.y1; y <= window.y2; y += rows) {
    for (int64_t x = window.x1; x <= window.x2; x += columns) {
      GR_TRY(visit({static_cast<int32_t>(x), static_cast<int32_t>(y), last(x, columns, window.x2),
                    last(y, rows, window.y2)}));
    }
  }
  return absl::OkStatus();
}

absl::Status ForEachMaskRow(const Map& map,
                            absl::FunctionRef<absl::Status(std::span<const uint8_t>)> visit) {
  constexpr int64_t kBandCells = int64_t{1} << 24;  // Each band may cost a pass over the obstacles.
  static_assert(kBandCells >= kMaxImageSide);
  std::vector<uint8_t> mask;
  return ForEachPart(map.bounds(), kBandCells, [&](const Rect& band) -> absl::Status {
    mask.resize(band.area());
    GR_TRY(map.ToMask(band, mask));
    for (int64_t y = 0; y < band.height(); ++y) {
      GR_TRY(visit(std::span(mask).subspan(y * band.width(), band.width())));
    }
    return absl::OkStatus();
  });
}

absl::Status SaveMap(const Map& map, const std::string& path, Files& files) {
  const std::string extension = ExtensionOf(path);
  const auto send = extension == ".map"   ? SendMovingAi
                    : extension == ".png" ? SendMaskPng
                    : extension == ".npy" ? SendMaskNpy
                                          : nullptr;
  if (send == nullptr) return SaveList(map, path, files);
  GR_TRY(map.Check());
  const Rect& bounds = map.bounds();
  if (!HasOnlyObstacles(map.legend()) || bounds.low() != Point{}) {
    return Invalid(path, ": a ", extension,
                   " holds no terrain, no frame, no links or floors, and no bounds that do ",
                   "not start at 0,0; save a .gri");
  }
  if (std::max(bounds.width(), bounds.height()) > kMaxImageSide ||
      bounds.area() > kMaxWrittenCells) {
    return OverLimit(path, ": a ", extension, " is limited to ", kMaxImageSide,
                     " cells a side and ", kMaxWrittenCells,
                     " in all; an obstacle list, such as a .txt, has no such limit");
  }
  return WriteStream(files, path, [&](ByteSink sink) { return send(map, sink); });
}

absl::StatusOr<std::string> EncodeMap(const Map& map, Format format) {
  if (format == Format::kList) return EncodeList(map);
  for (const char* name : {"map.map", "map.png", "map.npy"}) {
    if (FormatOfName(name) != format) continue;
    MemoryFiles files;
    GR_TRY(SaveMap(map, name, files));
    return *files.Get(name);
  }
  return Invalid("a map is written as a list, a MovingAI map, an image or a NumPy array");
}

}  // namespace gridreach
