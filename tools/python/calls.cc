#include "calls.h"

#include <exception>

#include "absl/strings/str_replace.h"
#include "gridreach/request.h"

namespace gridreach::python {
namespace {

struct Failure : std::exception {
  explicit Failure(absl::Status given) : status(std::move(given)) {}
  absl::Status status;
};

PyObject* limit_error = nullptr;

void Raise(const absl::Status& status) {
  if (PyErr_Occurred() != nullptr) return;  // A signal handler's own.
  PyObject* type = PyExc_ValueError;
  if (absl::IsResourceExhausted(status)) type = limit_error;
  if (status.message() == "out of memory") type = PyExc_MemoryError;
  if (absl::IsNotFound(status)) type = PyExc_FileNotFoundError;
  if (absl::IsPermissionDenied(status)) type = PyExc_PermissionError;
  if (absl::IsUnavailable(status)) type = PyExc_OSError;
  if (absl::IsInternal(status)) type = PyExc_RuntimeError;
  const std::string message =
      Respell(status.message(), [](const Option& option, const std::string& value) {
        return option.Key() + (value.empty() ? "=" : "=\"" + value + "\"");
      });
  // The message may quote a file that is not UTF-8, which %s tolerates.
  PyErr_Format(type, "%s", absl::StrReplaceAll(message, {{"=: ", ": "}}).c_str());
}

}  // namespace

void Unwrap(const absl::Status& status) {
  if (!status.ok()) throw Failure(status);
}

void RegisterErrors(py::module_& module) {
  limit_error = PyErr_NewExceptionWithDoc(
      "gridreach.LimitError", "The work is past one of gridreach's limits. The message names it.",
      PyExc_RuntimeError, nullptr);
  module.attr("LimitError") = py::handle(limit_error);
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 needs this signature.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Failure& failure) {
      Raise(failure.status);
    }
  });
}

bool SignalWatcher::OnProgress(const char*, int64_t, int64_t) {
  const auto now = std::chrono::steady_clock::now();
  if (!interrupted_ && now - last_check_ > std::chrono::milliseconds(30)) {
    last_check_ = now;
    const py::gil_scoped_acquire acquire;
    interrupted_ = PyErr_CheckSignals() != 0;
  }
  return !interrupted_;
}

absl::Status InChunks(size_t total, size_t chunk,
                      absl::FunctionRef<absl::Status(size_t, size_t)> work) {
  if (total <= chunk) return work(0, total);
  SignalWatcher watcher;
  for (size_t first = 0; first < total; first += chunk) {
    if (!watcher.OnProgress("", 0, 0)) return absl::CancelledError();
    Unwrap(work(first, std::min(chunk, total - first)));
  }
  return absl::OkStatus();
}

}  // namespace gridreach::python
