#include "base/progress.h"

#include <utility>
#include <vector>

#include "gridreach/watcher.h"

namespace gridreach {
namespace {

using Watchers = std::vector<std::shared_ptr<std::atomic<Watcher*>>>;

// This thread's, oldest first, or null if it has none. One that is destroyed leaves a null behind.
// It is a plain pointer because MinGW frees a thread's storage before it runs the destructors.
thread_local Watchers* watchers = nullptr;

void ForgetDestroyed() {
  if (watchers == nullptr) return;
  std::erase_if(*watchers, [](const auto& entry) { return *entry == nullptr; });
  if (watchers->empty()) delete std::exchange(watchers, nullptr);
}

Watcher* NewestWatcher() {
  if (watchers != nullptr && *watchers->back() == nullptr) ForgetDestroyed();
  return watchers == nullptr ? nullptr : watchers->back()->load();
}

}  // namespace

Watcher::Watcher() : entry_(std::make_shared<std::atomic<Watcher*>>(this)) {
  if (watchers == nullptr) {
    watchers = new Watchers{entry_};
  } else {
    watchers->push_back(entry_);
  }
}

Watcher::~Watcher() {
  *entry_ = nullptr;
  ForgetDestroyed();
}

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
