#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "gridreach/session.h"
#include "gridreach/watcher.h"

namespace gridreach::cli {

// Standard output and standard error. On the second it shows --stats and, if that is a terminal,
// the progress of work that has taken over a second.
class Terminal : public Console, public Watcher {
 public:
  Terminal();
  ~Terminal() override { EraseProgress(); }

  absl::Status Write(absl::string_view text) override;
  void Note(absl::string_view line) override;
  std::string Spell(const Option& option, const std::string& value) const override;
  // A message of the engine's, with its options as flags.
  std::string Spelled(absl::string_view message) const;

  bool OnProgress(const char* stage, int64_t done, int64_t total) override;
  void OnStageEnd(const char* stage, int64_t size, const char* unit, double seconds) override;

  bool stats = false;

 private:
  using Clock = std::chrono::steady_clock;

  void EraseProgress();

  const bool shows_progress_;
  const Clock::time_point start_ = Clock::now();
  Clock::time_point next_update_ = start_ + std::chrono::seconds(1);
  bool progress_is_showing_ = false;
};

}  // namespace gridreach::cli
