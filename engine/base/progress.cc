#include "base/progress.h"

#include <vector>

#include "gridreach/watcher.h"

namespace gridreach {
namespace {

// This thread's Watchers, oldest first. One that is destroyed leaves a null behind.
thread_local std::vector<std::shared_ptr<std::atomic<Watcher*>>> watchers;

Watcher* NewestWatcher() {
  while (!watchers.empty() && *watchers.back() == nullptr) watchers.pop_back();
  return watchers.empty() ? nullptr : watchers.back()->load();
}

}  // namespace

Watcher::Watcher() : entry_(std::make_shared<std::atomic<Watcher*>>(this)) {
  std::erase_if(watchers, [](const auto& entry) { return *entry == nullptr; });
  watchers.push_back(entry_);
}

Watcher::~Watcher() { *entry_ = nullptr; }

absl::Status Checkpoint(const char* stage, int64_t done, int64_t total) {
  Watcher* watcher = NewestWatcher();
  if (watcher == nullptr || watcher->OnProgress(stage, done, total)) return absl::OkStatus();
  return absl::CancelledError("interrupted");
}

void Stage::Report(int64_t size, const char* unit) const {
  Watcher* watcher = NewestWatcher();
  if (watcher == nullptr) return;
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  watcher->OnStageEnd(name_, size, unit, elapsed.count());
}

}  // namespace gridreach
