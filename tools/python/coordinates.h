// Points and rectangles, to and from Python.

#pragma once

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <span>
#include <vector>

#include "calls.h"
#include "gridreach/geometry.h"

namespace gridreach::python {

// A view of anything that NumPy takes for integers of shape (columns,) or (n, columns). It copies
// only dtypes other than int32 and int64.
class Coordinates {
 public:
  // With 0 `columns`, takes 2 or 4.
  explicit Coordinates(const py::handle& object, int64_t columns = 2);

  bool is_single() const { return is_single_; }
  size_t size() const { return size_; }
  int64_t columns() const { return columns_; }

  // Reads `count` points from row `first` on, each from `column` and the next, into every
  // `step`th place of `out`. A single row repeats. Needs no GIL. Fails for a value out of range.
  absl::Status Read(size_t first, size_t count, int64_t column, Point* out, size_t step = 1) const;

  std::vector<Point> Points() const;
  // A point counts as a rectangle of one cell.
  std::vector<Rect> Rects() const;

 private:
  py::array array_;
  const char* data_;
  bool is_narrow_;
  bool is_single_;
  size_t size_;
  int64_t columns_;
  int64_t row_stride_;
  int64_t column_stride_;
};

// Starts and goals. Either may be a single point, which then serves for all of the other's.
class Pairs {
 public:
  Pairs(const py::handle& starts, const py::handle& goals);

  bool is_single() const { return starts_.is_single() && goals_.is_single(); }
  size_t size() const { return starts_.is_single() ? goals_.size() : starts_.size(); }
  absl::Status Read(size_t first, std::span<Query> queries) const;
  std::vector<Query> Queries() const;

 private:
  Coordinates starts_;
  Coordinates goals_;
};

Point PointOf(const py::handle& object);
// From a cell or a rectangle.
Rect RectOf(const py::handle& object);

// Of shape (n, 2) for points and (n, 4) for rectangles.
template <typename T>
py::array_t<int64_t> ArrayOf(const std::vector<T>& places) {
  constexpr size_t kColumns = sizeof(T) / sizeof(int32_t);
  py::array_t<int64_t> array({places.size(), kColumns});
  int64_t* out = array.mutable_data();
  for (const T& place : places) {
    out = std::ranges::copy(std::bit_cast<std::array<int32_t, kColumns>>(place), out).out;
  }
  return array;
}

}  // namespace gridreach::python

namespace pybind11::detail {

template <>
struct type_caster<gridreach::Point> {
  PYBIND11_TYPE_CASTER(gridreach::Point, const_name("tuple[int, int]"));

  bool load(handle source, bool) {
    value = gridreach::python::PointOf(source);
    return true;
  }
  static handle cast(gridreach::Point p, return_value_policy, handle) {
    return pybind11::make_tuple(p.x, p.y).release();
  }
};

template <>
struct type_caster<gridreach::Rect> {
  PYBIND11_TYPE_CASTER(gridreach::Rect, const_name("tuple[int, int, int, int]"));

  bool load(handle source, bool) {
    value = gridreach::python::RectOf(source);
    return true;
  }
  static handle cast(const gridreach::Rect& r, return_value_policy, handle) {
    return pybind11::make_tuple(r.x1, r.y1, r.x2, r.y2).release();
  }
};

}  // namespace pybind11::detail
