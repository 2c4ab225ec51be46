#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace gridreach {

// An immutable flat array that shares its bytes, which may be a vector's or a loaded file's.
template <typename T>
class Array : public std::span<const T> {
 public:
  Array() = default;
  Array(std::span<const T> items, std::shared_ptr<const void> owner)
      : std::span<const T>(items), owner_(std::move(owner)) {}
  template <typename Allocator>
  explicit Array(std::vector<T, Allocator> items)
      : Array(std::make_shared<const std::vector<T, Allocator>>(std::move(items))) {}

 private:
  template <typename Vector>
  explicit Array(const std::shared_ptr<const Vector>& items) : Array(*items, items) {}

  std::shared_ptr<const void> owner_;
};

}  // namespace gridreach
