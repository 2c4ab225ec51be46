// Saves an array as a GeoTIFF, or hands it to the writer of .npy.

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "formats/gis_reader.h"
#include "formats/writers.h"

namespace gridreach {
namespace {

// The file's first row is the window's highest.
GeoTransform TransformOf(const Rect& window, const Frame& frame) {
  const Position corner = frame.FromGrid({1.0 * window.x1, window.y2 + 1.0});
  const double cosine = frame.resolution * std::cos(frame.yaw);
  const double sine = frame.resolution * std::sin(frame.yaw);
  return {corner.x, cosine, sine, corner.y, sine, -cosine};
}

template <typename T>
GisOutput::Layout TiffLayoutOf(const Rect& window, const Legend& legend) {
  constexpr bool kIsWhole = std::is_integral_v<T>;
  GisOutput::Layout layout = {.width = static_cast<int32_t>(window.width()),
                              .height = static_cast<int32_t>(window.height()),
                              .type = kIsWhole ? SampleType::kInt32 : SampleType::kFloat64,
                              .no_data = kIsWhole ? -1 : NAN};
  const FloorCell low = legend.FromGrid(window.low());
  const std::optional<Frame>& frame =
      legend.floors ? (*legend.floors)[low.floor].frame : legend.frame;
  if (!frame) return layout;
  layout.transform =
      TransformOf(Rect::OfCorners(low.cell, legend.FromGrid(window.high()).cell), *frame);
  layout.crs = legend.crs.empty() && legend.is_globe() ? "EPSG:4326" : legend.crs;
  return layout;
}

template <typename T>
absl::Status WriteTiles(const Rect& window, bool is_flipped, const FillArray<T>& fill,
                        GisOutput& output) {
  constexpr int64_t kSide = GisOutput::kTileSide;
  constexpr int64_t kPartCells = int64_t{1} << 22;
  const int64_t columns = std::min(window.width(), kPartCells / kSide);
  const int64_t rows = kPartCells / columns / kSide * kSide;
  const Rect whole = Rect::OfSize(window.width(), window.height());
  std::vector<T> values;
  for (int64_t y = 0; y <= whole.y2; y += rows) {
    for (int64_t x = 0; x <= whole.x2; x += columns) {
      const Rect part = {static_cast<int32_t>(x), static_cast<int32_t>(y),
                         static_cast<int32_t>(std::min<int64_t>(x + columns - 1, whole.x2)),
                         static_cast<int32_t>(std::min<int64_t>(y + rows - 1, whole.y2))};
      const auto on_map = [&](Point p) {
        return Point{window.x1 + p.x, is_flipped ? window.y2 - p.y : window.y1 + p.y};
      };
      values.resize(part.area());
      GR_TRY(fill(Rect::OfCorners(on_map(part.low()), on_map(part.high())), values));
      // GIS programs all know NaN as no data, and not all know infinity.
      if constexpr (std::is_floating_point_v<T>) std::ranges::replace(values, HUGE_VAL, NAN);
      GR_TRY(ToStatus(output.Write(part, values.data(), is_flipped)));
      GR_TRY(Checkpoint("write", y, whole.height()));
    }
  }
  return absl::OkStatus();
}

template <typename T>
absl::Status SaveGeoTiff(const Rect& window, const Legend& legend, const FillArray<T>& fill,
                         const std::string& path, Files& files) {
  GR_TRY(At(path, CheckWrittenSize(window)));
  GR_ASSIGN(const Gis* const gis, At(path, files.LoadGis()));
  const GisOutput::Layout layout = TiffLayoutOf<T>(window, legend);
  return WriteStream(files, path, [&](ByteSink sink) -> absl::Status {
    std::unique_ptr<GisOutput> output;
    GR_TRY(At(path, ToStatus(gis->CreateGeoTiff(layout, output))));
    GR_TRY(At(path, WriteTiles(window, layout.transform.has_value(), fill, *output)));
    for (std::string bytes;;) {
      GR_TRY(At(path, ToStatus(output->Read(bytes))));
      if (bytes.empty()) return absl::OkStatus();
      GR_TRY(sink(bytes));
    }
  });
}

bool IsTiffName(const std::string& path) {
  return ExtensionOf(path) == ".tif" || ExtensionOf(path) == ".tiff";
}

}  // namespace

absl::Status SaveInt32Array(const Rect& window, const Legend& legend,
                            const FillArray<int32_t>& fill, const std::string& path, Files& files) {
  return IsTiffName(path) ? SaveGeoTiff(window, legend, fill, path, files)
                          : SaveInt32Array(window, fill, path, files);
}

absl::Status SaveFloat64Array(const Rect& window, const Legend& legend,
                              const FillArray<double>& fill, const std::string& path,
                              Files& files) {
  return IsTiffName(path) ? SaveGeoTiff(window, legend, fill, path, files)
                          : SaveFloat64Array(window, fill, path, files);
}

}  // namespace gridreach
