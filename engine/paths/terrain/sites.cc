#include "paths/terrain/sites.h"

namespace gridreach {

std::vector<Site> ChooseSites(const IndexData& index, Point inside, std::vector<Point> candidates,
                              size_t count) {
  const Label region = index.Locate(inside);
  std::erase_if(candidates, [&](Point cell) { return index.Locate(cell) != region; });
  candidates.push_back(inside);
  Rect hull = Rect::OfCell(inside);
  for (const Point cell : candidates) hull = hull.Hull(Rect::OfCell(cell));

  // Inward and outward sites take turns, so that the heights fall in `count` different directions.
  std::vector<Site> sites;
  for (size_t i = 0; i < count; ++i) {
    // How far round the hull, in sides, from its low corner.
    const double turn = 4 * static_cast<double>(i) / static_cast<double>(count);
    const auto along = [&](double side) { return std::clamp(turn - side, 0.0, 1.0); };
    const double x = hull.x1 + (along(0) - along(2)) * (hull.x2 - hull.x1);
    const double y = hull.y1 + (along(1) - along(3)) * (hull.y2 - hull.y1);
    const auto gap = [&](Point p) { return (p.x - x) * (p.x - x) + (p.y - y) * (p.y - y); };
    sites.push_back({*std::ranges::min_element(candidates, {}, gap),
                     i % 2 == 0 ? Direction::kInward : Direction::kOutward});
  }
  return sites;
}

}  // namespace gridreach
