#include "support/testing.h"

#include "absl/strings/str_split.h"
#include "map/checks.h"
#include "support/oracle.h"

namespace gridreach {

Map MapOf(const std::string& picture) {
  const std::vector<std::string> rows = absl::StrSplit(picture, '/');
  Map map(Rect::OfSize(static_cast<int32_t>(rows[0].size()), static_cast<int32_t>(rows.size())));
  for (const Point cell : CellsOf(map.bounds())) {
    if (rows[cell.y].at(cell.x) == '#') map.Block(cell);
  }
  return map;
}

std::string PictureOf(const Map& map) {
  const Oracle oracle(map);
  std::string picture;
  for (const Point cell : CellsOf(map.bounds())) {
    if (cell.x == map.bounds().x1 && !picture.empty()) picture += '/';
    picture += oracle.IsUsable(cell) ? '.' : '#';
  }
  return picture;
}

std::ostream& operator<<(std::ostream& out, Point point) { return out << ToString(point); }
std::ostream& operator<<(std::ostream& out, const Rect& rect) { return out << ToString(rect); }
std::ostream& operator<<(std::ostream& out, const Query& query) {
  return out << query.from << " to " << query.to;
}
std::ostream& operator<<(std::ostream& out, Outcome outcome) { return out << Name(outcome); }

}  // namespace gridreach
