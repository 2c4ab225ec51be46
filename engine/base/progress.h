// The engine's side of gridreach/watcher.h.

#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/status.h"

namespace gridreach {

// Tells this thread's Watcher, if any, how far the work is. Fails if the Watcher says to stop.
absl::Status Checkpoint(const char* stage, int64_t done, int64_t total = 0);

// Makes a Checkpoint for each `stride` of some work whose total is not known.
class Pacer {
 public:
  Pacer(const char* stage, int64_t stride) : stage_(stage), stride_(stride) {}

  absl::Status Add(int64_t work) {
    since_last_ += work;
    if (since_last_ < stride_) return absl::OkStatus();
    since_last_ = 0;
    return Checkpoint(stage_, 0);
  }

 private:
  const char* stage_;
  int64_t stride_;
  int64_t since_last_ = 0;
};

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
