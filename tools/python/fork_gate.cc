#include "fork_gate.h"

#include <pybind11/pybind11.h>

#include <condition_variable>
#include <mutex>

namespace gridreach::python {
namespace {

struct Gate {
  std::mutex mutex;
  std::condition_variable changed;
  int threads_inside = 0;
  int forks_waiting = 0;
};

Gate* gate = new Gate;              // A child makes a new one, so it is never freed.
thread_local int depth_inside = 0;  // A signal handler may call the engine from within a call.

}  // namespace

InEngine::InEngine() {
  if (depth_inside++ > 0) return;
  std::unique_lock lock(gate->mutex);
  gate->changed.wait(lock, [] { return gate->forks_waiting == 0; });
  ++gate->threads_inside;
}

InEngine::~InEngine() {
  if (--depth_inside > 0) return;
  const std::lock_guard lock(gate->mutex);
  --gate->threads_inside;
  if (gate->forks_waiting > 0) gate->changed.notify_all();
}

void RegisterForkGate() {
  namespace py = pybind11;
  const py::module_ os = py::module_::import("os");
  if (!py::hasattr(os, "register_at_fork")) return;
  const auto shut = [] {
    const py::gil_scoped_release release;
    std::unique_lock lock(gate->mutex);
    ++gate->forks_waiting;
    gate->changed.wait(lock, [] { return gate->threads_inside == (depth_inside > 0 ? 1 : 0); });
  };
  const auto open = [] {
    const std::lock_guard lock(gate->mutex);
    --gate->forks_waiting;
    gate->changed.notify_all();
  };
  const auto renew = [] { gate = new Gate{.threads_inside = depth_inside > 0 ? 1 : 0}; };
  os.attr("register_at_fork")(py::arg("before") = py::cpp_function(shut),
                              py::arg("after_in_parent") = py::cpp_function(open),
                              py::arg("after_in_child") = py::cpp_function(renew));
}

}  // namespace gridreach::python
