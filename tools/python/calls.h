// Calling the engine from Python: the GIL, Ctrl-C and exceptions.

#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <stdexcept>

#include "absl/status/statusor.h"
#include "gridreach/watcher.h"

namespace gridreach::python {

namespace py = pybind11;

struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Raises the Python exception that fits an error.
void Unwrap(const absl::Status& status);
template <typename T>
T Unwrap(absl::StatusOr<T> result) {
  Unwrap(result.status());
  return *std::move(result);
}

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
    const SignalWatcher watcher;
    return work();
  }();
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return Unwrap(std::move(result));
}

}  // namespace gridreach::python
