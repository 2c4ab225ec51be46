#include "paths/terrain/potentials.h"

#include "base/parallel.h"
#include "base/progress.h"

namespace gridreach {
namespace {

std::vector<Landmark> ChooseLandmarks(const IndexData& index, Point inside,
                                      std::vector<Point> candidates, size_t count) {
  const Label region = index.Locate(inside);
  std::erase_if(candidates, [&](Point cell) { return index.Locate(cell) != region; });
  candidates.push_back(inside);
  Rect hull = Rect::OfCell(inside);
  for (const Point cell : candidates) hull = hull.Hull(Rect::OfCell(cell));

  // Inward and outward landmarks take turns, so that the potentials fall in `count` different
  // directions.
  std::vector<Landmark> landmarks;
  for (size_t i = 0; i < count; ++i) {
    // How far round the hull, in sides, from its low corner.
    const double turn = 4 * static_cast<double>(i) / static_cast<double>(count);
    const auto along = [&](double side) { return std::clamp(turn - side, 0.0, 1.0); };
    const double x = hull.x1 + (along(0) - along(2)) * (hull.x2 - hull.x1);
    const double y = hull.y1 + (along(1) - along(3)) * (hull.y2 - hull.y1);
    const auto gap = [&](Point p) { return (p.x - x) * (p.x - x) + (p.y - y) * (p.y - y); };
    landmarks.push_back({i, *std::ranges::min_element(candidates, {}, gap),
                         i % 2 == 0 ? Direction::kInward : Direction::kOutward});
  }
  return landmarks;
}

}  // namespace

absl::Status FloodFromLandmarks(const IndexData& index, Point inside, std::vector<Point> candidates,
                                size_t count, int threads,
                                absl::FunctionRef<absl::Status(const Landmark&)> flood) {
  const Stage stage("landmarks");
  const std::vector<Landmark> landmarks =
      ChooseLandmarks(index, inside, std::move(candidates), count);
  GR_TRY(ParallelFor("landmarks", count, 1, threads,
                     [&](Slice slice) { return flood(landmarks[slice.begin]); }));
  stage.End(count, "landmarks");
  return absl::OkStatus();
}

}  // namespace gridreach
