#include "draw/field_shade.h"

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "base/status.h"
#include "draw/palette.h"

namespace gridreach {
namespace {

// The hull of the regions that hold a source. Empty if there are none.
absl::StatusOr<Rect> HullOfSourceRegions(const Index& index, const Field& field) {
  GR_ASSIGN(const std::span<const Region> regions, index.Regions());
  GR_ASSIGN(const std::vector<int64_t> ids, index.RegionIds(field.sources()));
  Rect hull = {kMaxCoordinate, kMaxCoordinate, -kMaxCoordinate, -kMaxCoordinate};
  for (const int64_t id : ids) {
    if (id >= 0) hull = hull.Hull(regions[id].bounds);
  }
  return hull;
}

// At most `count` numbers from `first` to `last`, evenly spread.
std::vector<int32_t> SpreadOver(int32_t first, int32_t last, int64_t count) {
  const int64_t gaps = std::min(count - 1, int64_t{last} - first);
  std::vector<int32_t> numbers = {first};
  for (int64_t i = 1; i <= gaps; ++i) {
    numbers.push_back(static_cast<int32_t>(first + (int64_t{last} - first) * i / gaps));
  }
  return numbers;
}

}  // namespace

// The range is the longest length on a coarse grid, or the limit if that cuts the field short.
absl::StatusOr<FieldShade> FieldShade::Build(const Index& index, const Field& field) {
  constexpr int64_t kSamplesPerSide = 128;
  if (field.bounds() != index.bounds()) return Invalid("the field is of another map");
  GR_ASSIGN(const Rect hull, HullOfSourceRegions(index, field));
  if (hull.empty()) return FieldShade(field, 1);
  std::vector<Point> points;
  const std::vector<int32_t> xs = SpreadOver(hull.x1, hull.x2, kSamplesPerSide);
  for (const int32_t y : SpreadOver(hull.y1, hull.y2, kSamplesPerSide)) {
    for (const int32_t x : xs) points.push_back({x, y});
  }
  std::vector<Reading> readings(points.size());
  GR_TRY(field.Read(points, readings, /*threads=*/1));
  double range = 0;
  for (const Reading& reading : readings) {
    if (reading.outcome == Outcome::kReachable) range = std::max(range, reading.length);
    if (reading.outcome == Outcome::kTooFar) range = field.options().limit;
  }
  // The grid may miss a region that is all thin corridors.
  return FieldShade(field, range > 0 ? range : static_cast<double>(hull.width() + hull.height()));
}

Brush FieldShade::BrushFor(double length, double contour_spacing) const {
  constexpr int kContourDepth = kOpaque / 14;
  const double share = std::min(length / range_, 1 - 1e-9);
  const double place = share * (palette::kField.size() - 1);
  const auto stop = static_cast<size_t>(place);
  const Colour ramp = Mix(palette::kField[stop], palette::kField[stop + 1],
                          static_cast<int>((place - static_cast<double>(stop)) * kOpaque));
  // Each band darkens towards its far edge.
  const double bands = length / contour_spacing;
  const double into_band = bands - std::floor(bands);
  return {Mix(ramp, palette::kInk, static_cast<int>(into_band * into_band * kContourDepth)),
          static_cast<char>('0' + static_cast<int>(share * 10))};
}

absl::Status FieldShade::Paint(Canvas& canvas) const {
  constexpr double kContourPixels = 40;   // On ground that costs 1.
  constexpr double kClosestContours = 4;  // In cells.
  const Viewport& viewport = canvas.viewport();
  const double contour_spacing = std::max(kClosestContours, kContourPixels * viewport.scale());

  // Zoomed in, a run of pixels shares one reading.
  std::vector<Point> cells;
  std::vector<int32_t> first_pixels;
  for (int32_t x = 0; x <= viewport.pixels().x2; ++x) {
    const Point cell = viewport.SampleOf({x, 0});
    if (!cells.empty() && cells.back() == cell) continue;
    cells.push_back(cell);
    first_pixels.push_back(x);
  }
  first_pixels.push_back(viewport.pixels().x2 + 1);

  std::vector<Reading> readings(cells.size());
  for (int32_t y = 0, next_y = 0; y <= viewport.pixels().y2; y = next_y) {
    const int32_t cell_y = viewport.SampleOf({0, y}).y;
    while (next_y <= viewport.pixels().y2 && viewport.SampleOf({0, next_y}).y == cell_y) ++next_y;
    for (Point& cell : cells) cell.y = cell_y;
    GR_TRY(field_.Read(cells, readings, /*threads=*/1));
    for (size_t i = 0; i < cells.size(); ++i) {
      if (readings[i].outcome != Outcome::kReachable) continue;
      canvas.Fill({first_pixels[i], y, first_pixels[i + 1] - 1, next_y - 1},
                  BrushFor(readings[i].length, contour_spacing));
    }
    GR_TRY(Checkpoint("draw", y, viewport.pixels().height()));
  }
  return absl::OkStatus();
}

}  // namespace gridreach
