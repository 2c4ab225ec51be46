#include "support/globe_oracle.h"

#include <cmath>
#include <numbers>

#include "support/oracle.h"

namespace gridreach {
namespace {

constexpr double kRadiansInDegree = std::numbers::pi / 180;

std::array<double, 3> Cross(const std::array<double, 3>& a, const std::array<double, 3>& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

}  // namespace

GlobeOracle::GlobeOracle(const Map& map, const Model& model)
    : bounds_(map.bounds()),
      legend_(map.legend()),
      model_(model),
      wraps_(static_cast<double>(bounds_.width()) * legend_.frame->resolution > 359.999),
      usable_(bounds_.area(), true) {
  std::vector<Point> blocked = CellsOfAll(map.ToRects());
  for (const Point cell : CellsOf({-1, -1, bounds_.x2 + 1, bounds_.y2 + 1})) {
    const bool is_beside = !wraps_ && (cell.x < 0 || cell.x > bounds_.x2);
    const bool is_beyond = (cell.y < 0 || cell.y > bounds_.y2) && !IsPastAPole(cell.y);
    if (is_beside != is_beyond && !IsPastAPole(cell.y)) blocked.push_back(cell);
  }
  const std::vector<Point> cells = CellsOf(bounds_);
  for (const Point cell : cells) {
    usable_[NumberOf(cell)] = std::ranges::none_of(blocked, [&](Point obstacle) {
      return obstacle == cell || (model.radius > 0 && Arc(obstacle, cell) <= model.radius);
    });
  }
  for (const Point from : cells) {
    std::vector<double>& row = lengths_.emplace_back();
    for (const Point to : cells) {
      const bool is_leg = IsUsable(from) && IsUsable(to) &&
                          (from == to || (model.diagonal == Diagonal::kAny && Sees(from, to)));
      row.push_back(is_leg ? Arc(from, to) : CostOfStep(from, to, model.diagonal));
    }
  }
  for (size_t via = 0; via < cells.size(); ++via) ShortenVia(via);
  on_foot_ = lengths_;
  for (const Link& link : legend_.ListLinks()) {
    if (!IsUsable(link.from) || !IsUsable(link.to)) continue;
    const size_t from = NumberOf(link.from);
    const size_t to = NumberOf(link.to);
    lengths_[from][to] = std::min(lengths_[from][to], link.cost);
    if (!link.one_way) lengths_[to][from] = std::min(lengths_[to][from], link.cost);
    ShortenVia(from);
    ShortenVia(to);
  }
}

void GlobeOracle::ShortenVia(size_t via) {
  for (std::vector<double>& row : lengths_) {
    for (size_t to = 0; to < row.size() && std::isfinite(row[via]); ++to)
      row[to] = std::min(row[to], row[via] + lengths_[via][to]);
  }
}

GlobeOracle::Vector GlobeOracle::VectorOf(Point cell) const {
  const Position at = legend_.frame->FromGrid({cell.x + 0.5, cell.y + 0.5});
  const double east = at.x * kRadiansInDegree;
  const double north = at.y * kRadiansInDegree;
  return {std::cos(north) * std::cos(east), std::cos(north) * std::sin(east), std::sin(north)};
}

double GlobeOracle::Arc(Point a, Point b) const {
  const Vector u = VectorOf(a);
  const Vector v = VectorOf(b);
  const Vector normal = Cross(u, v);
  const double angle = std::atan2(std::hypot(normal[0], normal[1], normal[2]),
                                  u[0] * v[0] + u[1] * v[1] + u[2] * v[2]);
  return a == b ? 0 : angle / kRadiansInDegree / legend_.frame->resolution;
}

bool GlobeOracle::IsPastAPole(int32_t y) const {
  return std::abs(legend_.frame->FromGrid({0, y + 0.5}).y) > 89.9999;
}

double GlobeOracle::CostOf(Point cell) const {
  double cost = 1;
  for (const Zone& zone : legend_.zones ? *legend_.zones : std::vector<Zone>())
    cost = zone.rect.Contains(cell) ? zone.cost : cost;
  return cost;
}

double GlobeOracle::CostOfStep(Point from, Point to, Diagonal rule) const {
  const int32_t columns = std::abs(from.x - to.x);
  const bool is_beside = columns <= 1 || (wraps_ && columns == bounds_.x2);
  if (!is_beside || std::abs(from.y - to.y) > 1 || !IsUsable(from) || !IsUsable(to))
    return INFINITY;
  if (from.x != to.x && from.y != to.y) {
    const int sides = int{IsUsable({from.x, to.y})} + int{IsUsable({to.x, from.y})};
    if (rule == Diagonal::kNever || rule == Diagonal::kAny) return INFINITY;
    if (sides < (rule == Diagonal::kClear ? 2 : rule == Diagonal::kGraze ? 1 : 0)) return INFINITY;
  }
  const bool is_mean = model_.step_cost == StepCost::kMean;
  return Arc(from, to) * (is_mean ? (CostOf(from) + CostOf(to)) / 2 : CostOf(to));
}

// Between two columns, each row that the leg passes must be usable in both.
bool GlobeOracle::SeesEastward(Point a, Point b, int32_t columns) const {
  const Frame& frame = *legend_.frame;
  if (columns * frame.resolution > 180.0001) return false;
  const bool are_antipodes = Arc(a, b) * frame.resolution > 179.9999;
  const Vector due_east = Cross({0, 0, 1}, VectorOf(a));
  const Vector normal = Cross(VectorOf(a), are_antipodes ? due_east : VectorOf(b));
  const auto row_on = [&](int32_t column) -> double {
    if (column == 0 || column == columns) return column == 0 ? a.y : b.y;
    const double east = frame.FromGrid({a.x + column + 0.5, 0}).x * kRadiansInDegree;
    double north =
        std::atan(-(normal[0] * std::cos(east) + normal[1] * std::sin(east)) / normal[2]);
    if (columns * frame.resolution > 179.9999 && !are_antipodes)  // Over the nearer pole.
      north = std::copysign(std::numbers::pi / 2, VectorOf(a)[2] + VectorOf(b)[2]);
    return (north / kRadiansInDegree - frame.origin.y) / frame.resolution - 0.5;
  };
  for (int32_t column = 0; column < std::max(columns, 1); ++column) {
    const int32_t next = std::min(column + 1, columns);
    const double one = row_on(column);
    const double other = columns == 0 ? b.y : row_on(next);
    for (auto y = static_cast<int32_t>(std::floor(std::min(one, other) + 1e-9));
         y < std::max(one, other) + 1 - 1e-9; ++y) {
      const int32_t row = IsPastAPole(y) ? y + (y < 0 ? 1 : -1) : y;
      for (int32_t x = 0; row != y && x <= bounds_.x2; ++x) {
        if (!wraps_ || !IsUsable({x, row})) return false;  // The pole is shut.
      }
      if (!IsUsable({(a.x + column) % (bounds_.x2 + 1), row})) return false;
      if (!IsUsable({(a.x + next) % (bounds_.x2 + 1), row})) return false;
    }
  }
  return true;
}

bool GlobeOracle::Sees(Point a, Point b) const {
  if (a.x > b.x) std::swap(a, b);
  return SeesEastward(a, b, b.x - a.x) ||
         (wraps_ && SeesEastward(b, a, bounds_.x2 + 1 - (b.x - a.x)));
}

}  // namespace gridreach
