#include "map/obstacles.h"

#include <algorithm>

namespace gridreach {

void SortRects(std::span<Rect> rects) {
  std::vector<WideKey> keys;
  keys.reserve(rects.size());
  for (const Rect& r : rects) keys.push_back({.low = KeyOf(r.high()), .high = KeyOf(r.low())});
  Sort(keys);
  for (size_t i = 0; i < keys.size(); ++i) {
    rects[i] = Rect::OfCorners(CellOf(keys[i].high), CellOf(keys[i].low));
  }
}

Obstacles Obstacles::Of(const Map& map) {
  std::vector<CellKey> cells;
  cells.reserve(map.cells().size());
  for (const Point cell : map.cells()) cells.push_back(KeyOf(cell));
  Sort(cells);
  std::vector<Rect> rects(map.rects().begin(), map.rects().end());
  SortRects(rects);
  return {Array(std::move(cells)), Array(std::move(rects))};
}

Obstacles Obstacles::OfSorted(std::span<const Rect> sorted) {
  std::vector<CellKey> cells;
  std::vector<Rect> rects;
  for (const Rect& rect : sorted) {
    if (rect.area() == 1) {
      cells.push_back(KeyOf(rect.low()));
    } else {
      rects.push_back(rect);
    }
  }
  return {Array(std::move(cells)), Array(std::move(rects))};
}

std::vector<Rect> Obstacles::AsRects() const {
  std::vector<Rect> all;
  all.reserve(size());
  auto rect = rects.begin();
  for (const CellKey cell : cells) {
    while (rect != rects.end() && KeyOf(rect->low()) < cell) all.push_back(*rect++);
    all.push_back(Rect::OfCell(CellOf(cell)));
  }
  all.insert(all.end(), rect, rects.end());
  return all;
}

bool Obstacles::IsValid(const Rect& bounds) const {
  CellKey previous = 0;
  for (const CellKey cell : cells) {
    if (cell <= previous || !bounds.Contains(CellOf(cell))) return false;
    previous = cell;
  }
  previous = 0;
  for (const Rect& rect : rects) {
    if (KeyOf(rect.low()) < previous || rect.empty() || !bounds.Contains(rect)) return false;
    previous = KeyOf(rect.low());
  }
  return true;
}

Map Obstacles::ToMap(const Rect& bounds, const Legend& legend) const {
  std::vector<Point> points(cells.size());
  std::ranges::transform(cells, points.begin(), CellOf);
  Map map(bounds);
  map.BlockAll(points);
  map.BlockAll(rects);
  map.legend() = legend;
  return map;
}

}  // namespace gridreach
