// GeoJSON, as RFC 7946 has it.

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "formats/document.h"
#include "map/terrain.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::StatusOr<Position> PositionOf(const Json& value) {
  if (!value.IsArray() || value.Size() < 2 || !value[0].IsNumber() || !value[1].IsNumber()) {
    return Invalid("a position must be two or three numbers; the coordinates may be nested too ",
                   "deep or too shallow for their type");
  }
  return Position{value[0].GetDouble(), value[1].GetDouble()};
}

template <typename Visit>
absl::Status ForEachItem(const Json& array, const char* name, const Visit& visit) {
  if (!array.IsArray())
    return Invalid("\"", name, "\" is missing, or is not an array where it must be");
  for (const Json& item : array.GetArray()) GR_TRY(visit(item));
  return absl::OkStatus();
}

// Visits the members of a collection, which are in its `list`. An error says which failed.
template <typename Visit>
absl::Status ForEachMember(const Json& collection, const char* list, const Visit& visit) {
  int number = 0;
  return ForEachItem(MemberOf(collection, list), list, [&](const Json& item) {
    ++number;
    const absl::Status status = visit(item);
    return status.ok() ? status : At(absl::StrCat(list, "[", number - 1, "]"), status);
  });
}

absl::StatusOr<std::vector<Position>> PositionsOf(const Json& array) {
  std::vector<Position> positions;
  positions.reserve(array.IsArray() ? array.Size() : 0);
  GR_TRY(ForEachItem(array, "coordinates", [&](const Json& item) -> absl::Status {
    GR_ASSIGN(positions.emplace_back(), PositionOf(item));
    return absl::OkStatus();
  }));
  return positions;
}

// `type` is Point, LineString or Polygon.
absl::Status AddGeometry(absl::string_view type, const Json& coordinates,
                         std::vector<Shape>& shapes) {
  if (coordinates.IsArray() && coordinates.Empty()) return absl::OkStatus();
  if (type == "Point") {
    GR_ASSIGN(const Position point, PositionOf(coordinates));
    shapes.emplace_back(Line{{point}});
  } else if (type == "LineString") {
    GR_ASSIGN(std::vector<Position> points, PositionsOf(coordinates));
    shapes.emplace_back(Line{std::move(points)});
  } else {
    Polygon polygon;
    GR_TRY(ForEachItem(coordinates, "coordinates", [&](const Json& item) -> absl::Status {
      GR_ASSIGN(std::vector<Position> ring, PositionsOf(item));
      if (ring.size() < 4 || ring.front() != ring.back()) {
        return Invalid("a polygon's ring is not closed: it needs four positions or more, and must ",
                       "end where it starts; an open line is a LineString");
      }
      polygon.rings.push_back(std::move(ring));
      return absl::OkStatus();
    }));
    shapes.emplace_back(std::move(polygon));
  }
  return absl::OkStatus();
}

absl::Status AddObject(const Json& object, int depth, std::vector<Shape>& shapes) {
  constexpr int kDeepest = 32;
  if (depth > kDeepest) return OverLimit("collections are nested more than ", kDeepest, " deep");
  absl::string_view type = TextOf(MemberOf(object, "type"));
  if (type == "FeatureCollection" || type == "GeometryCollection") {
    const char* const list = type == "FeatureCollection" ? "features" : "geometries";
    return ForEachMember(object, list,
                         [&](const Json& item) { return AddObject(item, depth + 1, shapes); });
  }
  if (type == "Feature") {
    if (!object.HasMember("geometry")) return Invalid("the feature has no \"geometry\"");
    const Json& geometry = MemberOf(object, "geometry");
    return geometry.IsNull() ? absl::OkStatus() : AddObject(geometry, depth + 1, shapes);
  }
  const std::string whole_type = Quoted(type);
  const bool is_multi = absl::ConsumePrefix(&type, "Multi");
  if (type != "Point" && type != "LineString" && type != "Polygon") {
    return Invalid("the type ", whole_type, " is not one of GeoJSON's");
  }
  const auto add = [&](const Json& coordinates) { return AddGeometry(type, coordinates, shapes); };
  const Json& coordinates = MemberOf(object, "coordinates");
  return is_multi ? ForEachItem(coordinates, "coordinates", add) : add(coordinates);
}

std::optional<Extent> BoxOf(const Json& json) {
  const Json& box = MemberOf(json, "bbox");
  const auto is_number = [](const Json& value) { return value.IsNumber(); };
  if (!box.IsArray() || (box.Size() != 4 && box.Size() != 6) ||
      !std::all_of(box.Begin(), box.End(), is_number)) {
    return std::nullopt;
  }
  const rapidjson::SizeType half = box.Size() / 2;
  return Extent{{box[0].GetDouble(), box[1].GetDouble()},
                {box[half].GetDouble(), box[half + 1].GetDouble()}};
}

// RFC 7946 has only degrees, but GDAL and QGIS still write the older "crs" member for other
// systems.
Crs CrsOf(const Json& json, std::span<const Shape> shapes) {
  const Json& properties = MemberOf(MemberOf(json, "crs"), "properties");
  const absl::string_view name = TextOf(MemberOf(properties, "name"));
  if (!name.empty()) return Crs::Named(name);
  const auto all_fit = [&](const Shape& shape) {
    return std::ranges::all_of(PointsOf(shape), CouldBeDegrees);
  };
  const bool likely_degrees = !shapes.empty() && std::ranges::all_of(shapes, all_fit);
  return {likely_degrees ? Crs::Kind::kLikelyDegrees : Crs::Kind::kUnknown};
}

// GIS tools write the name in either case, and sometimes the number as text.
absl::StatusOr<double> CostOfFeature(const Json& feature) {
  if (const Json& properties = MemberOf(feature, "properties"); properties.IsObject()) {
    for (const auto& [name, value] : properties.GetObject()) {
      if (!absl::EqualsIgnoreCase(TextOf(name), "cost")) continue;
      if (value.IsNumber()) return value.GetDouble();
      if (value.IsString()) return At("the cost", ParseNumber(TextOf(value)));
    }
  }
  return Invalid("a zone must be a feature that has a number as its \"cost\" property");
}

}  // namespace

absl::StatusOr<Features> ReadGeoJson(const Document& document, bool with_costs) {
  const Json& json = document.json;
  Features features = {.format = Format::kGeoJson, .path = document.path, .box = BoxOf(json)};
  const auto add = [&](const Json& feature) -> absl::Status {
    GR_TRY(AddObject(feature, 1, features.shapes));
    if (!with_costs || features.shapes.size() == features.costs.size()) return absl::OkStatus();
    GR_ASSIGN(const double cost, CostOfFeature(feature));
    features.costs.resize(features.shapes.size(), cost);
    return CheckCost(cost);
  };
  const bool is_collection = TextOf(MemberOf(json, "type")) == "FeatureCollection";
  GR_TRY(is_collection ? ForEachMember(json, "features", add) : add(json));
  features.crs = CrsOf(json, features.shapes);
  return features;
}

}  // namespace gridreach
