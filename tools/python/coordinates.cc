#include "coordinates.h"

#include <cstring>

#include "base/status.h"

namespace gridreach::python {
namespace {

absl::Status RangeError() {
  return Invalid("a coordinate is beyond the limit of ±", kMaxCoordinate);
}

// As int32 or int64, with the same values.
py::array Integers(const py::handle& object) {
  auto array = py::module_::import("numpy").attr("asarray")(object).cast<py::array>();
  if (py::isinstance<py::array_t<int32_t>>(array) || py::isinstance<py::array_t<int64_t>>(array)) {
    return array;
  }
  if (array.size() > 0) {
    const char kind = array.dtype().kind();
    // NumPy keeps Python's biggest integers as objects.
    const bool whole =
        kind == 'i' || kind == 'u' ||
        (kind == 'O' && std::all_of(array.attr("flat").begin(), py::iterator::sentinel(),
                                    [](py::handle item) { return PyIndex_Check(item.ptr()); }));
    if (!whole) {
      throw py::type_error("coordinates are integers that count cells, not " +
                           py::str(array.dtype()).cast<std::string>() +
                           "; on a ROS map, frame.cell_at() converts metres");
    }
    if (array.attr("max")() > py::int_(kMaxCoordinate) ||
        array.attr("min")() < py::int_(-kMaxCoordinate)) {
      Unwrap(RangeError());
    }
  }
  return array.attr("astype")("int64");
}

template <typename T>
absl::Status ReadAs(const char* at, size_t count, int64_t row_stride, int64_t column_stride,
                    Point* out, size_t step) {
  constexpr uint64_t kMax = kMaxCoordinate;
  uint64_t highest = 0;
  for (size_t i = 0; i < count; ++i, at += row_stride) {
    T x = 0;
    T y = 0;
    std::memcpy(&x, at, sizeof x);
    std::memcpy(&y, at + column_stride, sizeof y);
    highest = std::max({highest, static_cast<uint64_t>(x) + kMax, static_cast<uint64_t>(y) + kMax});
    out[i * step] = {static_cast<int32_t>(x), static_cast<int32_t>(y)};
  }
  return highest > 2 * kMax ? RangeError() : absl::OkStatus();
}

}  // namespace

Coordinates::Coordinates(const py::handle& object, int64_t columns) : array_(Integers(object)) {
  if (array_.ndim() == 1 && array_.size() == 0)
    array_ = array_.reshape({int64_t{0}, std::max<int64_t>(columns, 2)});
  is_single_ = array_.ndim() == 1;
  columns_ = array_.ndim() == 1 || array_.ndim() == 2 ? array_.shape(array_.ndim() - 1) : -1;
  if (columns == 0 ? columns_ != 2 && columns_ != 4 : columns_ != columns) {
    throw py::value_error(absl::StrCat("expected ",
                                       columns == 2   ? "(x, y)"
                                       : columns == 4 ? "(x1, y1, x2, y2)"
                                                      : "(x, y) or (x1, y1, x2, y2)",
                                       ", or an array with such rows, but the shape is ",
                                       py::str(array_.attr("shape")).cast<std::string>()));
  }
  data_ = static_cast<const char*>(array_.data());
  is_narrow_ = array_.itemsize() == sizeof(int32_t);
  size_ = is_single_ ? 1 : array_.shape(0);
  row_stride_ = is_single_ ? 0 : array_.strides(0);
  column_stride_ = array_.strides(array_.ndim() - 1);
}

absl::Status Coordinates::Read(size_t first, size_t count, int64_t column, Point* out,
                               size_t step) const {
  const char* at = data_ + static_cast<int64_t>(first) * row_stride_ + column * column_stride_;
  return (is_narrow_ ? ReadAs<int32_t> : ReadAs<int64_t>)(at, count, row_stride_, column_stride_,
                                                          out, step);
}

std::vector<Point> Coordinates::Points() const {
  std::vector<Point> points(size_);
  Unwrap(Read(0, size_, 0, points.data()));
  return points;
}

std::vector<Rect> Coordinates::Rects() const {
  const std::vector<Point> firsts = Points();
  std::vector<Point> seconds(size_);
  Unwrap(Read(0, size_, columns_ - 2, seconds.data()));
  std::vector<Rect> rects(size_);
  std::ranges::transform(firsts, seconds, rects.begin(), Rect::OfCorners);
  return rects;
}

Pairs::Pairs(const py::handle& starts, const py::handle& goals) : starts_(starts), goals_(goals) {
  if (!starts_.is_single() && !goals_.is_single() && starts_.size() != goals_.size()) {
    throw py::value_error(
        absl::StrCat("there are ", starts_.size(), " starts for ", goals_.size(), " goals"));
  }
}

absl::Status Pairs::Read(size_t first, std::span<Query> queries) const {
  static_assert(sizeof(Query) == 2 * sizeof(Point));
  if (queries.empty()) return absl::OkStatus();
  auto* points = reinterpret_cast<Point*>(queries.data());
  GR_TRY(starts_.Read(first, queries.size(), 0, points, 2));
  return goals_.Read(first, queries.size(), 0, points + 1, 2);
}

std::vector<Query> Pairs::Queries() const {
  std::vector<Query> queries(size());
  Unwrap(Read(0, queries));
  return queries;
}

Point PointOf(const py::handle& object) {
  const Coordinates point(object);
  if (!point.is_single()) throw py::value_error("expected one point, (x, y), not an array of them");
  return point.Points()[0];
}

Rect RectOf(const py::handle& object) {
  const Coordinates rect(object, 0);
  if (!rect.is_single())
    throw py::value_error("expected one cell or rectangle, not an array of them");
  return rect.Rects()[0];
}

}  // namespace gridreach::python
