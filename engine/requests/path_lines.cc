#include "requests/path_lines.h"

#include <cmath>

namespace gridreach {
namespace {

// A leg on the globe that spans at least one column. Its vertices are counted in cells: x is the
// number of columns from its first end, and y is the row.
struct ArcOfLeg {
  // Appends the vertices after `first`, up to and with `last`.
  void AddVertices(Position first, Position last, Polyline& vertices) const {
    constexpr double kMostError = 0.1;
    constexpr double kNarrowest = 0.01;
    const double column = (first.x + last.x) / 2;
    const Position middle = {column, globe.RowOfLeg(from, to, span, column)};
    // A long piece may bend both ways, and so have its middle on the straight line.
    const bool is_long = std::max(last.x - first.x, std::abs(last.y - first.y)) > cells_per_degree;
    const bool bends = std::abs(middle.y - (first.y + last.y) / 2) > kMostError;
    if (last.x - first.x > kNarrowest && (is_long || bends)) {
      AddVertices(first, middle, vertices);
      AddVertices(middle, last, vertices);
    } else {
      vertices.push_back(last);
    }
  }

  const Globe& globe;
  Point from;
  Point to;
  int32_t span;
  double cells_per_degree;
};

// Its longitudes run on past 180°, so that no two neighbours are a turn apart.
Polyline UnbrokenLine(std::span<const Point> waypoints, bool has_steps, const Frame& frame,
                      const Globe& globe) {
  Polyline line;
  const auto add = [&](double x, double y) { line.push_back(frame.FromGrid({x + 0.5, y + 0.5})); };
  double column = waypoints[0].x;
  add(column, waypoints[0].y);
  for (size_t i = 1; i < waypoints.size(); ++i) {
    const Point from = waypoints[i - 1];
    const Point to = waypoints[i];
    const int32_t east = globe.ColumnsEast(from.x, to.x);
    // Steps from cell to cell are straight on the sheet already, and so is a meridian.
    if (has_steps || east == 0) {
      add(column + east, to.y);
    } else {
      const ArcOfLeg arc = {globe, from, to, std::abs(east), 1 / frame.resolution};
      Polyline vertices;
      arc.AddVertices({0, 1.0 * from.y}, {1.0 * arc.span, 1.0 * to.y}, vertices);
      for (const Position vertex : vertices) add(column + std::copysign(vertex.x, east), vertex.y);
    }
    column += east;
  }
  return line;
}

// What to take from a longitude, to bring it to -180 or more and below 180.
double WholeTurns(double longitude) { return 360 * std::floor((longitude + 180) / 360); }

std::vector<Polyline> CutAtAntimeridian(const Polyline& unbroken) {
  std::vector<Polyline> lines;
  double turns = 0;
  const auto add_piece = [&](Position a, Position b) {
    // A piece along a meridian, even 180° itself, stays on the side that the line is on.
    if (const double own = WholeTurns((a.x + b.x) / 2);
        lines.empty() || (own != turns && a.x != b.x)) {
      turns = own;
      lines.push_back({{a.x - turns, a.y}});
    }
    lines.back().push_back({b.x - turns, b.y});
  };
  for (size_t i = 1; i < unbroken.size(); ++i) {
    const Position a = unbroken[i - 1];
    const Position b = unbroken[i];
    const double seam = WholeTurns(std::min(a.x, b.x)) + 180;
    if (seam < std::max(a.x, b.x)) {
      const Position crossing = {seam, std::lerp(a.y, b.y, (seam - a.x) / (b.x - a.x))};
      add_piece(a, crossing);
      add_piece(crossing, b);
    } else {
      add_piece(a, b);
    }
  }
  return lines;
}

// To a ten-thousandth of a cell or finer, and to seven places at least.
void RoundOff(Polyline& line, const Frame& frame) {
  const double scale = std::pow(10.0, std::max(7.0, std::ceil(4 - std::log10(frame.resolution))));
  for (Position& vertex : line) {
    vertex = {std::round(vertex.x * scale) / scale, std::round(vertex.y * scale) / scale};
  }
}

}  // namespace

std::vector<Polyline> LinesOf(std::span<const Point> waypoints, bool has_steps, const Frame& frame,
                              const std::optional<Globe>& globe) {
  Polyline line;
  if (globe) {
    line = UnbrokenLine(waypoints, has_steps, frame, *globe);
  } else {
    for (const Point cell : waypoints) line.push_back(frame.CentreOf(cell));
  }
  if (line.size() == 1) line.push_back(line[0]);
  if (!globe) return {line};
  RoundOff(line, frame);  // So that a cell's centre on 180° is exactly there.
  std::vector<Polyline> lines = CutAtAntimeridian(line);
  for (Polyline& part : lines) RoundOff(part, frame);
  return lines;
}

}  // namespace gridreach
