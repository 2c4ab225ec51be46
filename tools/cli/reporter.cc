#include "reporter.h"

#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <utility>

namespace gridreach::cli {
namespace {

bool progress_is_showing = false;

}  // namespace

Reporter::Reporter(bool stats)
    : stats_(stats),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      start_(std::chrono::steady_clock::now()),
      next_update_(start_ + std::chrono::seconds(1)) {}

Reporter::~Reporter() { EraseProgress(); }

void Reporter::EraseProgress() {
  if (std::exchange(progress_is_showing, false)) std::fputs("\r\x1b[K", stderr);
}

bool Reporter::OnProgress(const char* stage, int64_t done, int64_t total) {
  if (!on_terminal_) return true;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_update_) return true;
  next_update_ = now + std::chrono::milliseconds(100);
  std::fprintf(stderr, "\r\x1b[K%.0f s: %s", std::chrono::duration<double>(now - start_).count(),
               stage);
  if (total > 0) std::fprintf(stderr, " %" PRId64 "%%", 100 * done / total);
  progress_is_showing = true;
  return true;
}

void Reporter::OnStageEnd(const char* stage, int64_t size, const char* unit, double seconds) {
  if (!stats_) return;
  EraseProgress();
  std::fprintf(stderr, "%-14s %9.2f ms  %" PRId64 " %s\n", stage, 1000 * seconds, size, unit);
}

}  // namespace gridreach::cli
