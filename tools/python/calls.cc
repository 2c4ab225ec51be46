#include "calls.h"

namespace gridreach::python {

void Unwrap(const absl::Status& status) {
  if (status.ok()) return;
  PyObject* type = PyExc_ValueError;
  if (absl::IsResourceExhausted(status)) throw LimitError(std::string(status.message()));
  if (absl::IsNotFound(status)) type = PyExc_FileNotFoundError;
  if (absl::IsPermissionDenied(status)) type = PyExc_PermissionError;
  if (absl::IsUnavailable(status)) type = PyExc_OSError;
  if (absl::IsInternal(status)) type = PyExc_RuntimeError;
  // The message may quote a file that is not UTF-8, which %s tolerates.
  PyErr_Format(type, "%s", std::string(status.message()).c_str());
  throw py::error_already_set();
}

bool SignalWatcher::OnProgress(const char*, int64_t, int64_t) {
  const auto now = std::chrono::steady_clock::now();
  if (!interrupted_ && now - last_check_ > std::chrono::milliseconds(50)) {
    last_check_ = now;
    const py::gil_scoped_acquire acquire;
    interrupted_ = PyErr_CheckSignals() != 0;
  }
  return !interrupted_;
}

}  // namespace gridreach::python
