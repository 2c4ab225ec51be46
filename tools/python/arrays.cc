#include "arrays.h"

#include <cstring>

#include "absl/strings/str_cat.h"

namespace gridreach::python {
namespace {

template <typename T>
void ReadAs(const char* at, size_t count, int64_t row_stride, int64_t column_stride, Point* out,
            size_t step) {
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
  if (highest <= 2 * kMax) return;
  throw py::value_error(absl::StrCat("a coordinate is beyond the limit of ±", kMax));
}

bool AreRightColumns(int64_t given, int64_t wanted) {
  return wanted == 0 ? given == 2 || given == 4 : given == wanted;
}

// Whether it is a plain array, which the package's `integers` would give back as it is.
bool IsReady(const py::handle& object, int64_t columns) {
  if (!py::isinstance<py::array_t<int64_t>>(object)) return false;
  const auto array = py::reinterpret_borrow<py::array>(object);
  return absl::string_view(Py_TYPE(object.ptr())->tp_name) == "numpy.ndarray" &&
         (array.ndim() == 1 || array.ndim() == 2) &&
         AreRightColumns(array.shape(array.ndim() - 1), columns);
}

}  // namespace

// A tuple of plain integers, as most single points are, is not worth an array.
bool Coordinates::TakeTuple(const py::handle& object, int64_t columns) {
  if (!PyTuple_CheckExact(object.ptr())) return false;
  columns_ = PyTuple_GET_SIZE(object.ptr());
  if (!AreRightColumns(columns_, columns)) return false;
  int overflow = 0;
  for (int64_t i = 0; i < columns_ && overflow == 0; ++i) {
    PyObject* item = PyTuple_GET_ITEM(object.ptr(), i);
    if (!PyLong_CheckExact(item)) return false;
    row_.at(i) = PyLong_AsLongLongAndOverflow(item, &overflow);
  }
  return overflow == 0;
}

Coordinates::Coordinates(const py::handle& object, int64_t columns) {
  if (TakeTuple(object, columns)) return;
  array_ = IsReady(object, columns)
               ? py::reinterpret_borrow<py::object>(object)
               : py::module_::import("gridreach._units").attr("integers")(object, columns);
  const py::array array = array_;
  data_ = static_cast<const char*>(array.data());
  is_narrow_ = array.itemsize() == sizeof(int32_t);
  is_single_ = array.ndim() == 1;
  size_ = is_single_ ? 1 : array.shape(0);
  columns_ = array.shape(array.ndim() - 1);
  row_stride_ = is_single_ ? 0 : array.strides(0);
  column_stride_ = array.strides(array.ndim() - 1);
}

void Coordinates::Read(size_t first, size_t count, int64_t column, Point* out, size_t step) const {
  const char* at = data_ != nullptr ? data_ : reinterpret_cast<const char*>(row_.data());
  at += static_cast<int64_t>(first) * row_stride_ + column * column_stride_;
  (is_narrow_ ? ReadAs<int32_t> : ReadAs<int64_t>)(at, count, row_stride_, column_stride_, out,
                                                   step);
}

std::vector<Point> Coordinates::Points(size_t first, size_t count) const {
  std::vector<Point> points(count);
  Read(first, count, 0, points.data());
  return points;
}

std::vector<Rect> Coordinates::Rects() const {
  std::vector<Rect> rects(size_);
  if (rects.empty()) return rects;
  Read(0, size_, 0, reinterpret_cast<Point*>(rects.data()), 2);
  Read(0, size_, columns_ - 2, reinterpret_cast<Point*>(rects.data()) + 1, 2);
  for (Rect& rect : rects) rect = Rect::OfCorners(rect.low(), rect.high());
  return rects;
}

Pairs::Pairs(const py::handle& starts, const py::handle& goals) : starts_(starts), goals_(goals) {
  if (!starts_.is_single() && !goals_.is_single() && starts_.size() != goals_.size()) {
    throw py::value_error(absl::StrCat("there are ", starts_.size(), " starts for ", goals_.size(),
                                       " goals; matrix() answers every pair"));
  }
}

std::span<const Query> Pairs::Read(size_t first, size_t count, std::vector<Query>& buffer) const {
  buffer.resize(count);
  if (count > 0) starts_.Read(first, count, 0, &buffer[0].from, 2);
  if (count > 0) goals_.Read(first, count, 0, &buffer[0].to, 2);
  return buffer;
}

}  // namespace gridreach::python
