// A band of a raster, read a few rows at a time.

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/str_format.h"
#include "base/buffer.h"
#include "formats/gis_reader.h"
#include "formats/numbers.h"

namespace gridreach {
namespace {

// Where a raster lies, and which of its cells make the map.
struct RasterPlace {
  std::optional<Frame> frame;
  bool is_top_first = false;
  Rect window;  // By the file's own columns and rows.
};

absl::Status WarpError(absl::string_view fault, const std::string& path,
                       std::optional<double> side) {
  return Invalid(fault, "; resample it with: gdalwarp ",
                 side ? absl::StrFormat("-tr %.12g %.12g ", *side, *side) : "", ShellWord(path),
                 " square.tif");
}

// A grid of points around the world has rows on the poles, which are no cells, and may give its
// first meridian again at the end.
void TrimToGlobe(RasterPlace& place) {
  Frame& frame = place.frame.value();
  Rect& window = place.window;
  const auto is_at_pole = [&](double row) {
    return std::abs(std::abs(frame.origin.y + (row + 0.5) * frame.resolution) - 90) <
           frame.resolution / 100;
  };
  if (window.height() > 2 && is_at_pole(static_cast<double>(window.height()) - 1)) {
    place.is_top_first ? ++window.y1 : --window.y2;
  }
  if (window.height() > 1 && is_at_pole(0)) {
    place.is_top_first ? --window.y2 : ++window.y1;
    frame.origin.y += frame.resolution;
  }
  if (std::abs(360 / frame.resolution - window.x2) < 0.01) --window.x2;
}

absl::StatusOr<RasterPlace> PlaceOf(const GisBand& band, const std::string& path,
                                    bool is_on_globe) {
  RasterPlace place = {.window = {0, 0, band.width - 1, band.height - 1}};
  if (!band.transform) {
    if (band.has_control_points)
      return WarpError("the raster is placed by points, not on a grid", path, {});
    return place;
  }
  const auto [left, across, x_by_row, top, y_by_column, down] = *band.transform;
  const double side = std::min(std::hypot(across, y_by_column), std::hypot(x_by_row, down));
  // Files round these numbers. That may add up to a hundredth of a cell.
  const auto is_nothing = [&](double step, int32_t steps) {
    return std::abs(step) * steps <= side / 100;
  };
  if (!is_nothing(x_by_row, band.height) || !is_nothing(y_by_column, band.width) || across < 0) {
    return WarpError("the cells are turned or mirrored", path, side);
  }
  if (!is_nothing(across - std::abs(down), band.height)) {
    return WarpError(
        absl::StrFormat("the cells are %.12g by %.12g, but must be square", across, std::abs(down)),
        path, side);
  }
  place.is_top_first = down < 0;
  place.frame = {.resolution = across, .origin = {left, top + std::min(down, 0.0) * band.height}};
  GR_TRY(place.frame->Check());
  if (is_on_globe) TrimToGlobe(place);
  return place;
}

template <typename T>
absl::Status AddMaskedRow(std::span<const T> samples, const uint8_t* mask, Palette& palette,
                          NumberRows<T>& numbers, GridBuilder& grid) {
  const absl::string_view bytes(reinterpret_cast<const char*>(mask), samples.size());
  for (size_t at = 0; at < bytes.size();) {
    const size_t gap = std::min(bytes.find('\0', at), bytes.size());
    GR_TRY(numbers.Add(samples.subspan(at, gap - at)));
    constexpr std::array<char, 32> kZeros = {};
    for (at = gap; at + kZeros.size() <= bytes.size() &&
                   std::memcmp(&bytes[at], kZeros.data(), kZeros.size()) == 0;) {
      at += kZeros.size();
    }
    at = std::min(bytes.find_first_not_of('\0', at), bytes.size());
    if (at > gap) grid.AddRun(palette.OfNoData(), at - gap);
  }
  return absl::OkStatus();
}

// Gives a band's rows in order. With `reads_ahead`, GDAL unpacks the next while these are used.
template <typename T>
class BandRows {
 public:
  BandRows(GisFile& file, const GisBand& band, bool reads_ahead)
      : file_(file), band_(band), batches_(reads_ahead ? 2 : 1) {}
  ~BandRows() { file_.WaitForRows(); }
  BandRows(const BandRows&) = delete;
  BandRows& operator=(const BandRows&) = delete;

  absl::Status MoveTo(int32_t y) {
    const int32_t number = y / band_.rows_per_read;
    if (y % band_.rows_per_read == 0) {
      if (y == 0 || batches_.size() == 1) Start(number);
      GR_TRY(ToStatus(file_.WaitForRows()));
      if (batches_.size() > 1) Start(number + 1);
    }
    current_ = &batches_[number % batches_.size()];
    start_ = static_cast<size_t>(y % band_.rows_per_read) * band_.width;
    return absl::OkStatus();
  }

  const T* samples() const { return &current_->samples[start_]; }
  const uint8_t* mask() const { return &current_->mask[start_]; }

 private:
  struct Batch {
    std::vector<T> samples;
    std::vector<uint8_t> mask;
  };

  void Start(int32_t number) {
    const int32_t first = number * band_.rows_per_read;
    const int32_t count = std::min(band_.rows_per_read, band_.height - first);
    if (count <= 0) return;
    auto& [samples, mask] = batches_[number % batches_.size()];
    // A tile's rows are far apart in these, so big pages are faster.
    const size_t size = static_cast<size_t>(count) * band_.width;
    if (samples.size() != size) {
      AssignBig(samples, size);
      AssignBig(mask, band_.has_mask ? size : 0);
    }
    file_.StartRows(first, count, samples.data(), band_.has_mask ? mask.data() : nullptr);
  }

  GisFile& file_;
  const GisBand& band_;
  std::vector<Batch> batches_;
  const Batch* current_ = nullptr;
  size_t start_ = 0;
};

template <typename T>
absl::Status AddBand(GisFile& file, const GisBand& band, const Rect& window, int threads,
                     Palette& palette, GridBuilder& grid) {
  NumberRows<T> numbers(palette, grid, {band.scale, band.offset});
  BandRows<T> rows(file, band, /*reads_ahead=*/threads != 1);
  for (int32_t y = 0; y <= window.y2; ++y) {
    GR_TRY(rows.MoveTo(y));
    if (y < window.y1) continue;
    const std::span<const T> row(rows.samples(), window.width());
    const absl::Status added =
        band.has_mask ? AddMaskedRow(row, rows.mask(), palette, numbers, grid) : numbers.Add(row);
    if (!added.ok()) return At(absl::StrCat("row ", y + 1), added);
    GR_TRY(grid.EndRow());
    // A huge raster is not read to its end only to ask for `blocked`.
    constexpr int64_t kEnoughToList = int64_t{1} << 26;
    if (!palette.has_options() && y * window.width() > kEnoughToList) GR_TRY(palette.Finish());
  }
  return palette.Finish();
}

OwnValues OwnValuesOf(const GisBand& band) {
  OwnValues own = {.nan_is_no_data = true, .needs_blocked = true};
  const bool is_float = band.type == SampleType::kFloat32;
  if (is_float && band.scale == 1 && band.offset == 0) own.as_stored = AsFloat32;
  if (band.no_data) {
    const bool rounds = is_float && std::isfinite(AsFloat32(*band.no_data));
    own.no_data =
        Scaling{band.scale, band.offset}(rounds ? AsFloat32(*band.no_data) : *band.no_data);
  }
  return own;
}

}  // namespace

absl::StatusOr<DecodedMap> ReadGisRaster(const GisSource& source, const ReadOptions& options,
                                         Role role) {
  GisBand band;
  GR_TRY(ToStatus(source.file->OpenBand(source.chosen[0], band)));
  const Crs crs = band.transform ? source.CrsOf(band.crs) : Crs();
  GR_ASSIGN(const RasterPlace place, PlaceOf(band, source.path, GoesOnGlobe(crs, options, role)));
  GR_ASSIGN(Palette palette, Palette::Make(options, OwnValuesOf(band)));
  using enum GridBuilder::Order;
  GridBuilder grid(palette.has_costs(), place.is_top_first ? kFromLastRow : kByRows);
  GR_TRY(grid.Expect(place.window.width(), place.window.height()));
  constexpr std::array kByType = {AddBand<uint8_t>, AddBand<int8_t>,  AddBand<uint16_t>,
                                  AddBand<int16_t>, AddBand<int32_t>, AddBand<float>,
                                  AddBand<double>};
  GR_TRY(kByType.at(static_cast<size_t>(band.type))(*source.file, band, place.window,
                                                    options.threads, palette, grid));
  GR_ASSIGN(Map map, grid.Finish());
  map.legend().frame = place.frame;
  return DecodedMap{.map = std::move(map), .format = Format::kRaster, .crs = crs};
}

}  // namespace gridreach
