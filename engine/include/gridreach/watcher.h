// Progress, timings and cancellation for long work.

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace gridreach {

// While a Watcher lives, it hears about the library calls made by the thread that constructed it,
// and is only ever called on that thread. Of several, the newest hears. They may be destroyed in
// any order.
class Watcher {
 public:
  Watcher();
  virtual ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  // Called many times a second during long work; `total` is 0 if it is not known. Returning false
  // makes the library call fail with absl::StatusCode::kCancelled, and leaves its object usable.
  virtual bool OnProgress(const char* /*stage*/, int64_t /*done*/, int64_t /*total*/) {
    return true;
  }

  // Called when a stage ends, having made `size` of `unit`: "compress", 2001, "rooms".
  virtual void OnStageEnd(const char* /*stage*/, int64_t /*size*/, const char* /*unit*/,
                          double /*seconds*/) {}

 private:
  std::shared_ptr<std::atomic<Watcher*>> entry_;  // In its thread's list. Null once it has gone.
};

}  // namespace gridreach
