// Calling the engine from Python: the GIL, locks, Ctrl-C and exceptions.

#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "fork_gate.h"
#include "gridreach/watcher.h"

namespace gridreach::python {

namespace py = pybind11;

// Throws an error, which becomes the Python exception that fits it. Needs no GIL.
void Unwrap(const absl::Status& status);
template <typename T>
T Unwrap(absl::StatusOr<T> result) {
  Unwrap(result.status());
  return *std::move(result);
}
template <typename T>
absl::StatusOr<T> Ok(T value) {
  return value;
}
void RegisterErrors(py::module_& module);

// Cancels the work on this thread once a signal handler has raised.
class SignalWatcher : public Watcher {
 public:
  bool OnProgress(const char* stage, int64_t done, int64_t total) override;

 private:
  std::chrono::steady_clock::time_point last_check_ = std::chrono::steady_clock::now();
  bool interrupted_ = false;
};

// Runs `work`, which returns a status or a StatusOr, without the GIL, and unwraps its result.
template <typename Work>
auto Call(const Work& work) {
  auto result = [&] {
    const py::gil_scoped_release release;
    const InEngine inside;
    const SignalWatcher watcher;
    return work();
  }();
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return Unwrap(std::move(result));
}

// Within a Call: runs `work` on each part of [0, total), and looks for Ctrl-C between them.
inline constexpr size_t kChunk = size_t{1} << 18;
absl::Status InChunks(size_t total, size_t chunk,
                      absl::FunctionRef<absl::Status(size_t first, size_t count)> work);

// An object that changes. Calls run without the GIL, so they take turns by a lock.
template <typename T>
class Locked {
 public:
  explicit Locked(T value) : value_(std::move(value)) {}

  auto Read(const auto& work) const {
    return Call([&] {
      const std::shared_lock lock(*mutex_);
      return work(value_);
    });
  }
  auto Change(const auto& work) {
    return Call([&] {
      const std::unique_lock lock(*mutex_);
      return work(value_);
    });
  }
  // Only for what no call changes.
  const T* operator->() const { return &value_; }

 private:
  T value_;
  std::unique_ptr<std::shared_mutex> mutex_ = std::make_unique<std::shared_mutex>();
};

}  // namespace gridreach::python
