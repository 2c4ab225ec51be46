#include "formats/tiled_objects.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_split.h"
#include "text/fields.h"

namespace gridreach {
namespace {

using Outline = std::vector<Position>;

// An object, which takes what it does not say itself from its template.
struct ObjectNodes {
  const TiledNode& With(const char* name) const { return own.Has(name) ? own : base; }
  double Number(const char* name) const { return With(name).Number(name); }

  TiledNode own;
  TiledNode base;  // The same, if it has no template.
};

absl::StatusOr<Outline> PointsIn(const TiledNode& list) {
  Outline points;
  if (!list.is_xml() && list.json().IsArray()) {
    for (const Json& point : list.json().GetArray()) {
      points.push_back({TiledNode(point).Number("x"), TiledNode(point).Number("y")});
    }
  }
  const std::string text = list.Text("points");
  for (const absl::string_view pair : absl::StrSplit(text, ' ', absl::SkipWhitespace())) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(pair, absl::MaxSplits(',', 1));
    GR_ASSIGN(const double x, ParseNumber(parts.first));
    GR_ASSIGN(const double y, ParseNumber(parts.second));
    points.push_back({x, y});
  }
  if (points.empty()) return Invalid("a polygon or a line has no points");
  return points;
}

// A box from 0,0, whose corners are rounded by these radii.
Outline RoundedBox(Position size, Position radius) {
  constexpr int kStepsPerCorner = 32;  // The outline then strays by under 0.04% of a radius.
  if (radius == Position{}) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
  Outline points;
  for (int corner = 0; corner < 4; ++corner) {
    const Position centre = {corner == 0 || corner == 3 ? size.x - radius.x : radius.x,
                             corner < 2 ? size.y - radius.y : radius.y};
    for (int step = 0; step <= kStepsPerCorner; ++step) {
      const double angle = (corner + 1.0 * step / kStepsPerCorner) * std::numbers::pi / 2;
      points.push_back(
          {centre.x + radius.x * std::cos(angle), centre.y + radius.y * std::sin(angle)});
    }
  }
  return points;
}

// Between a map's tiles and what is seen on the screen, where objects are turned and offset.
class Screen {
 public:
  explicit Screen(const TiledFile& file)
      : is_isometric_(file.is_isometric), tile_(file.tile_size) {}

  // On an isometric map, an object's numbers run along the grid, and a tile's height is one cell.
  Position OfObject(Position p) const {
    if (!is_isometric_) return p;
    return {(p.x - p.y) / tile_.y * tile_.x / 2, (p.x + p.y) / 2};
  }

  // Rounded, so that a quarter turn leaves an edge on the border of its cells.
  Position ToTiles(Position p) const {
    p = {p.x / tile_.x, p.y / tile_.y};
    if (is_isometric_) p = {p.y + p.x, p.y - p.x};
    return {std::round(p.x * 1e6) / 1e6, std::round(p.y * 1e6) / 1e6};
  }

  // A tile's picture, from its anchor. On an isometric map it stands upright, on a diamond as wide.
  Outline OfPicture(Position size, absl::string_view alignment) const {
    if (alignment.empty() || alignment == "unspecified") {
      alignment = is_isometric_ ? "bottom" : "bottomleft";
    }
    const auto share = [&](const char* start, const char* end) {
      return absl::StrContains(alignment, start) ? 0 : absl::StrContains(alignment, end) ? 1 : 0.5;
    };
    const double rise = size.x * tile_.y / tile_.x;
    Outline points = RoundedBox(size, {});
    if (is_isometric_) {
      points = {{size.x / 2, size.y},
                {0, size.y - rise / 2},
                {size.x / 2, size.y - rise},
                {size.x, size.y - rise / 2}};
    }
    for (Position& p : points) {
      p = {p.x - size.x * share("left", "right"), p.y - size.y * share("top", "bottom")};
    }
    return points;
  }

 private:
  bool is_isometric_;
  Position tile_;
};

struct Drawing {
  Outline points;  // On the screen, from the object's position.
  bool is_closed = true;
};

// Of an object that is no tile.
absl::StatusOr<Drawing> DrawingOf(const ObjectNodes& object, const Screen& screen) {
  constexpr std::array kKinds = {"polygon", "polyline", "ellipse", "capsule", "point", "text"};
  const auto has_kind = [&](const char* kind) { return object.own.Child(kind).has_value(); };
  const TiledNode& kind = std::ranges::any_of(kKinds, has_kind) ? object.own : object.base;
  const Position size = {object.Number("width"), object.Number("height")};
  Drawing drawing = {.is_closed = !kind.Child("polyline")};
  if (kind.Child("text")) return drawing;
  if (const std::optional<TiledNode> list =
          kind.Child(drawing.is_closed ? "polygon" : "polyline")) {
    GR_ASSIGN(drawing.points, PointsIn(*list));
  } else if (kind.Child("point") || size == Position{}) {
    drawing.points = {{0, 0}};
  } else {
    const double least = std::min(size.x, size.y) / 2;
    drawing.points = RoundedBox(size, kind.Child("ellipse")   ? Position{size.x / 2, size.y / 2}
                                      : kind.Child("capsule") ? Position{least, least}
                                                              : Position{});
  }
  for (Position& point : drawing.points) point = screen.OfObject(point);
  return drawing;
}

// Turns it clockwise about the object's position, and moves it there.
Shape Placed(Drawing drawing, const ObjectNodes& object, Position offset, const Screen& screen) {
  const Position at = screen.OfObject({object.own.Number("x"), object.own.Number("y")});
  const double angle = object.Number("rotation") * std::numbers::pi / 180;
  const double sine = std::sin(angle);
  const double cosine = std::cos(angle);
  for (Position& p : drawing.points) {
    p = screen.ToTiles(
        {at.x + offset.x + p.x * cosine - p.y * sine, at.y + offset.y + p.x * sine + p.y * cosine});
  }
  if (drawing.is_closed && drawing.points.size() >= 3) return Polygon{{std::move(drawing.points)}};
  return Line{std::move(drawing.points)};
}

}  // namespace

absl::StatusOr<std::vector<TiledObject>> ObjectsOf(const TiledLayer& layer, const TiledFile& file,
                                                   const std::string& path,
                                                   const TiledLibrary::Tilesets& tilesets,
                                                   TiledLibrary& library) {
  const Screen screen(file);
  const Position offset = {layer.offset.x * file.tile_size.x, layer.offset.y * file.tile_size.y};
  Marks of_layer;
  of_layer.Add(layer.node);
  std::vector<TiledObject> objects;
  for (const TiledNode& node : layer.node.Children("object", "objects")) {
    ObjectNodes object = {node, node};
    TiledLibrary::Tilesets of_template;
    if (node.Has("template")) {
      const std::string name = PathBeside(path, node.Text("template"));
      GR_ASSIGN(const TiledNode root, library.Open(name));
      if (!root.Child("object")) return Invalid(name, ": the template has no object");
      object.base = root.Child("object").value();
      GR_ASSIGN(of_template, library.TilesetsOf(root, name, /*needed=*/true));
    }
    const uint32_t tile = object.With("gid").Whole("gid") & ~kTileFlips;
    auto [tileset, marks] = FindTile(node.Has("gid") ? tilesets : of_template, tile);
    marks.Add(object.base);
    marks.Add(node);
    marks.AddOuter(of_layer);
    Drawing drawing;
    if (tile != 0) {
      const Position size = {object.Number("width"), object.Number("height")};
      const Position usual = tileset.tile_size == Position{} ? file.tile_size : tileset.tile_size;
      drawing.points =
          screen.OfPicture(size == Position{} ? usual : size, tileset.object_alignment);
    } else {
      GR_ASSIGN(drawing, DrawingOf(object, screen));
    }
    if (drawing.points.empty()) continue;
    objects.push_back({Placed(std::move(drawing), object, offset, screen), std::move(marks)});
  }
  return objects;
}

}  // namespace gridreach
