// Points, rectangles and frames, to and from Python.

#pragma once

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "calls.h"
#include "gridreach/frame.h"
#include "gridreach/geometry.h"

namespace gridreach::python {

template <typename T>
using Dense = py::array_t<T, py::array::c_style | py::array::forcecast>;

// A view of one row of integers, or of an array of rows. It copies only dtypes other than int32 and
// int64. Reading needs no GIL, and throws for a value that is out of range.
class Coordinates {
 public:
  // With 0 `columns`, takes 2 or 4.
  explicit Coordinates(const py::handle& object, int64_t columns = 2);

  bool is_single() const { return is_single_; }
  size_t size() const { return size_; }
  size_t columns() const { return static_cast<size_t>(columns_); }

  // Reads `count` points from row `first` on, each from `column` and the next, into every `step`th
  // place of `out`. A single row repeats.
  void Read(size_t first, size_t count, int64_t column, Point* out, size_t step = 1) const;
  std::vector<Point> Points(size_t first, size_t count) const;
  std::vector<Point> Points() const { return Points(0, size_); }
  // A point counts as a rectangle of one cell.
  std::vector<Rect> Rects() const;

 private:
  bool TakeTuple(const py::handle& object, int64_t columns);

  py::object array_;
  std::array<int64_t, 4> row_{};  // Stands in for the array's data, if there is no array.
  const char* data_ = nullptr;
  bool is_narrow_ = false;
  bool is_single_ = true;
  size_t size_ = 1;
  int64_t columns_ = 0;
  int64_t row_stride_ = 0;
  int64_t column_stride_ = sizeof(int64_t);
};

// Starts and goals. Either may be a single point, which then serves for all of the other's.
class Pairs {
 public:
  Pairs(const py::handle& starts, const py::handle& goals);

  bool is_single() const { return starts_.is_single() && goals_.is_single(); }
  size_t size() const { return starts_.is_single() ? goals_.size() : starts_.size(); }
  std::span<const Query> Read(size_t first, size_t count, std::vector<Query>& buffer) const;

 private:
  Coordinates starts_;
  Coordinates goals_;
};

// Of shape (n, 2) for points, and (n, 4) for rectangles and queries.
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

// One value a cell of `window`, indexed [y, x], which `fill` sets in place.
template <typename T, typename Stored = T>
py::array ArrayOver(const Rect& window, const auto& fill) {
  py::array_t<T> array({window.height(), window.width()});
  fill(std::span(reinterpret_cast<Stored*>(array.mutable_data()), array.size()));
  return array;
}

}  // namespace gridreach::python

namespace pybind11::detail {

// Converts between `T` and a tuple, by way of `Plain`.
template <typename T, typename Plain>
struct TupleCaster {
  PYBIND11_TYPE_CASTER(T, const_name("tuple"));

  bool load(handle source, bool) {
    if constexpr (std::same_as<T, gridreach::Point> || std::same_as<T, gridreach::Rect>) {
      const gridreach::python::Coordinates given(source, sizeof(T) == 8 ? 2 : 0);
      if (!given.is_single()) throw value_error("expected one place, not an array of them");
      const gridreach::Rect rect = given.Rects()[0];
      std::memcpy(static_cast<void*>(&value), &rect, sizeof value);
    } else {
      value = std::bit_cast<T>(source.cast<Plain>());
    }
    return true;
  }
  static handle cast(const T& given, return_value_policy, handle) {
    return tuple(pybind11::cast(std::bit_cast<Plain>(given))).release();
  }
};

template <>
struct type_caster<gridreach::Point> : TupleCaster<gridreach::Point, std::array<int32_t, 2>> {};
template <>
struct type_caster<gridreach::Rect> : TupleCaster<gridreach::Rect, std::array<int32_t, 4>> {};
template <>
struct type_caster<gridreach::Position> : TupleCaster<gridreach::Position, std::array<double, 2>> {
};
// The resolution, the origin's x and y, the yaw, and whether it is on the globe.
template <>
struct type_caster<gridreach::Frame> {
  PYBIND11_TYPE_CASTER(gridreach::Frame, const_name("tuple"));

  bool load(handle source, bool) {
    using enum gridreach::Surface;
    const auto [resolution, x, y, yaw, is_globe] = source.cast<std::array<double, 5>>();
    value = {resolution, {x, y}, yaw, is_globe != 0 ? kGlobe : kPlane};
    return true;
  }
  static handle cast(const gridreach::Frame& frame, return_value_policy, handle) {
    return pybind11::make_tuple(frame.resolution, frame.origin.x, frame.origin.y, frame.yaw,
                                frame.surface == gridreach::Surface::kGlobe)
        .release();
  }
};

}  // namespace pybind11::detail
