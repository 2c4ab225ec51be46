// The edge of the library. Inside it a failure is thrown, and Guard turns that into a result.

#pragma once

#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gridreach/c.h"

namespace gridreach::c {

// Runs `work` under this thread's watch, and keeps the message of any failure.
gr_result Guard(absl::FunctionRef<void()> work) noexcept;

struct Failure {
  absl::Status status;
};

template <typename... Parts>
[[noreturn]] void Refuse(const Parts&... parts) {
  throw Failure{absl::InvalidArgumentError(absl::StrCat(parts...))};
}

inline void Ok(const absl::Status& status) {
  if (!status.ok()) throw Failure{status};
}

template <typename T>
T Ok(absl::StatusOr<T> result) {
  Ok(result.status());
  return *std::move(result);
}

// What an argument points at.
template <typename T>
T& Given(T* pointer, const char* name) {
  if (pointer == nullptr) Refuse(name, " is NULL");
  return *pointer;
}

// An array of `count` rows, which may be NULL if it is empty.
template <typename T>
std::span<T> Given(T* array, const char* name, size_t count, size_t row_size = 1) {
  if (count == 0 || row_size == 0) return {};
  if (count > PTRDIFF_MAX / sizeof(T) / row_size) Refuse(name, " cannot be ", count, " long");
  return {&Given(array, name), count * row_size};
}

}  // namespace gridreach::c
