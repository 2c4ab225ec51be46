#pragma once

#include <chrono>
#include <cstdint>

#include "gridreach/watcher.h"

namespace gridreach::cli {

// Writes --stats to standard error and, if that is a terminal, the progress of work that has taken
// over a second.
class Reporter : public Watcher {
 public:
  explicit Reporter(bool stats);
  ~Reporter() override;

  bool OnProgress(const char* stage, int64_t done, int64_t total) override;
  void OnStageEnd(const char* stage, int64_t size, const char* unit, double seconds) override;

  // Call before anything else is written to the terminal.
  static void EraseProgress();

 private:
  const bool stats_;
  const bool on_terminal_;
  const std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace gridreach::cli
