// The engine's side of gridreach/watcher.h.

#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/status.h"

namespace gridreach {

// Tells this thread's Watcher, if any, how far the work is. Fails if the Watcher says to stop.
absl::Status Checkpoint(const char* stage, int64_t done, int64_t total = 0);

// Times a stage from its construction.
class Stage {
 public:
  explicit Stage(const char* name) : name_(name), start_(std::chrono::steady_clock::now()) {}

  template <typename Count>
  void End(Count size, const char* unit) const {
    Report(static_cast<int64_t>(size), unit);
  }

 private:
  void Report(int64_t size, const char* unit) const;

  const char* name_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace gridreach
