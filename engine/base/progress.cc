#include "base/progress.h"

#include <utility>

#include "gridreach/watcher.h"

namespace gridreach {
namespace {

thread_local Watcher* current_watcher = nullptr;

}  // namespace

Watcher::Watcher() : outer_(std::exchange(current_watcher, this)) {}

Watcher::~Watcher() { current_watcher = outer_; }

absl::Status Checkpoint(const char* stage, int64_t done, int64_t total) {
  if (current_watcher == nullptr || current_watcher->OnProgress(stage, done, total)) {
    return absl::OkStatus();
  }
  return absl::CancelledError("interrupted");
}

void Stage::Report(int64_t size, const char* unit) const {
  if (current_watcher == nullptr) return;
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  current_watcher->OnStageEnd(name_, size, unit, elapsed.count());
}

}  // namespace gridreach
