// From GDAL's geometry to shapes.

#include "gdal/module.h"

namespace gridreach {
namespace {

std::vector<Position> PositionsOf(const OGRSimpleCurve& curve) {
  std::vector<Position> points(curve.getNumPoints());
  if (!points.empty())
    curve.getPoints(&points[0].x, sizeof(Position), &points[0].y, sizeof(Position));
  return points;
}

// A ring that is too short to hold an area is a line.
void AddPolygon(const OGRPolygon& source, std::vector<Shape>& shapes) {
  Polygon polygon;
  for (const OGRLinearRing* ring : source) {
    std::vector<Position> points = PositionsOf(*ring);
    if (points.size() >= 3) {
      polygon.rings.push_back(std::move(points));
    } else if (!points.empty()) {
      shapes.emplace_back(Line{std::move(points)});
    }
  }
  if (!polygon.rings.empty()) shapes.emplace_back(std::move(polygon));
}

}  // namespace

void AddShapes(const OGRGeometry& geometry, std::vector<Shape>& shapes) {
  if (geometry.IsEmpty() != 0) return;
  const auto is = [&](OGRwkbGeometryType type) {
    return OGR_GT_IsSubClassOf(wkbFlatten(geometry.getGeometryType()), type) != 0;
  };
  if (is(wkbPoint)) {
    shapes.emplace_back(Line{{{geometry.toPoint()->getX(), geometry.toPoint()->getY()}}});
  } else if (is(wkbLineString)) {
    shapes.emplace_back(Line{PositionsOf(*geometry.toLineString())});
  } else if (is(wkbPolygon)) {
    AddPolygon(*geometry.toPolygon(), shapes);
  } else if (is(wkbGeometryCollection)) {
    for (const OGRGeometry* part : *geometry.toGeometryCollection()) AddShapes(*part, shapes);
  } else if (is(wkbPolyhedralSurface)) {
    for (const OGRPolygon* face : *geometry.toPolyhedralSurface()) AddPolygon(*face, shapes);
  } else {
    const std::unique_ptr<OGRGeometry> straight(geometry.getLinearGeometry());
    Require(straight != nullptr && straight->getGeometryType() != geometry.getGeometryType(),
            std::string("a ") + geometry.getGeometryName() + " cannot be read");
    AddShapes(*straight, shapes);
  }
}

}  // namespace gridreach
