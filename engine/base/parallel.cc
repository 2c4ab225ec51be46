#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>

#ifndef GRIDREACH_NO_THREADS
#include <chrono>
#include <future>
#include <system_error>
#include <thread>
#include <vector>
#endif

#include "base/progress.h"
#include "base/status.h"
#include "gridreach/watcher.h"

namespace gridreach {
namespace {

using Worker = absl::FunctionRef<void(size_t)>;

#ifdef GRIDREACH_NO_THREADS

constexpr int kMaxThreads = 1;

int CoreCount() { return 1; }

absl::Status RunWorkers(const char*, size_t, std::atomic<bool>&, Worker work) {
  work(0);
  return absl::OkStatus();
}

#else

constexpr int kMaxThreads = 256;

int CoreCount() {
  static const int cores = static_cast<int>(std::thread::hardware_concurrency());
  return cores;
}

// Carries the caller's cancellation into the middle of another thread's slice.
class Relay : public Watcher {
 public:
  explicit Relay(const std::atomic<bool>& cancelled) : cancelled_(cancelled) {}
  bool OnProgress(const char*, int64_t, int64_t) override { return !cancelled_; }

 private:
  const std::atomic<bool>& cancelled_;
};

// Runs work(0) on this thread, and work(1) and up on others. Fails only if it is cancelled.
absl::Status RunWorkers(const char* stage, size_t count, std::atomic<bool>& cancelled,
                        Worker work) {
  std::vector<std::future<void> > helpers;
  for (size_t worker = 1; worker < count; ++worker) {
    try {
      helpers.push_back(std::async(std::launch::async, [&, worker] {
        const Relay relay(cancelled);
        work(worker);
      }));
    } catch (const std::system_error&) {
      break;  // The threads that did start share the work.
    }
  }
  work(0);
  // Only this thread hears from the Watcher, so it goes on asking while it waits.
  absl::Status waiting;
  for (std::future<void>& helper : helpers) {
    while (helper.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
      waiting.Update(Checkpoint(stage == nullptr ? "wait" : stage, 0));
      if (!waiting.ok()) cancelled = true;
    }
    helper.get();
  }
  return waiting;
}

#endif

}  // namespace

int ThreadCount(int threads) {
  return std::clamp(threads > 0 ? threads : CoreCount(), 1, kMaxThreads);
}

absl::Status ParallelFor(const char* stage, size_t count, size_t grain, int threads,
                         absl::FunctionRef<absl::Status(Slice)> work) {
  std::atomic<size_t> next = 0;
  std::atomic<bool> cancelled = false;
  std::mutex mutex;
  size_t failed_at = count;
  absl::Status failure;

  const auto run_slice = [&](Slice slice) -> absl::Status {
    if (stage != nullptr) {
      GR_TRY(Checkpoint(stage, static_cast<int64_t>(slice.begin), static_cast<int64_t>(count)));
    }
    try {
      return work(slice);
    } catch (const std::bad_alloc&) {  // It would end the process if it left a thread.
      return OverLimit("out of memory");
    }
  };
  const auto run_slices = [&](size_t worker) {
    for (size_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain)) {
      absl::Status status = run_slice({begin, std::min(begin + grain, count), worker});
      if (status.ok()) continue;
      next = count;
      if (absl::IsCancelled(status)) cancelled = true;
      const std::lock_guard lock(mutex);
      if (begin < failed_at) {
        failed_at = begin;
        failure = std::move(status);
      }
    }
  };

  const size_t workers = std::min<size_t>(ThreadCount(threads), (count + grain - 1) / grain);
  GR_TRY(RunWorkers(stage, workers, cancelled, run_slices));
  return failure;
}

}  // namespace gridreach
