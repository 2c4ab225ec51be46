#include "call.h"

#include <algorithm>
#include <array>
#include <new>
#include <optional>
#include <stdexcept>

#include "gridreach/model.h"
#include "gridreach/session.h"
#include "gridreach/version.h"
#include "gridreach/watcher.h"

namespace gridreach::c {
namespace {

struct Watch {
  gr_progress progress = nullptr;
  void* context = nullptr;
};

thread_local Watch watch;
// It has a fixed size, so that a lack of memory can be reported.
thread_local std::array<char, 2048> last_error;

class CallWatcher : public Watcher {
 public:
  bool OnProgress(const char* stage, int64_t done, int64_t total) override {
    return watch_.progress(watch_.context, stage, static_cast<double>(done),
                           static_cast<double>(total)) != 0;
  }

 private:
  const Watch watch_ = watch;
};

gr_result Fail(gr_result result, absl::string_view message) {
  size_t size = std::min(message.size(), last_error.size() - 1);
  while (size > 0 && size < message.size() && (message[size] & 0xC0) == 0x80) --size;  // UTF-8.
  last_error[message.copy(last_error.data(), size)] = '\0';
  return result;
}

gr_result ResultOf(const absl::Status& status) {
  if (absl::IsResourceExhausted(status)) return GR_OVER_LIMIT;
  if (absl::IsCancelled(status)) return GR_CANCELLED;
  return absl::IsInternal(status) ? GR_INTERNAL : GR_INVALID;
}

gr_result Run(absl::FunctionRef<void()> work) try {
  std::optional<CallWatcher> watcher;
  if (watch.progress != nullptr) watcher.emplace();
  work();
  return GR_OK;
} catch (const Failure& failure) {
  return Fail(ResultOf(failure.status), SpellAsJson(failure.status.message()));
}

}  // namespace

gr_result Guard(absl::FunctionRef<void()> work) noexcept try {
  return Run(work);
} catch (const std::bad_alloc&) {
  return Fail(GR_OVER_LIMIT, "out of memory");
} catch (const std::length_error&) {
  return Fail(GR_OVER_LIMIT, "out of memory");
} catch (const std::exception& error) {
  return Fail(GR_INTERNAL, error.what());
} catch (...) {
  return Fail(GR_INTERNAL, "an unknown exception");
}

static_assert(GR_START_OUTSIDE == static_cast<int>(Outcome::kStartOutside) &&
              GR_REACHABLE == static_cast<int>(Outcome::kReachable) &&
              GR_TOO_FAR == static_cast<int>(Outcome::kTooFar));

extern "C" {

const char* gr_version() { return Version(); }

const char* gr_status_name(int32_t status) {
  return status < 0 || status > GR_TOO_FAR ? nullptr : Name(static_cast<Outcome>(status));
}

const char* gr_last_error() { return last_error.data(); }

void gr_watch(gr_progress progress, void* context) { watch = {progress, context}; }

}  // extern "C"
}  // namespace gridreach::c
