#include "base/parallel.h"

#include <atomic>
#include <thread>

#include "base/progress.h"
#include "base/status.h"
#include "support/testing.h"

namespace gridreach {
namespace {

TEST(Threads, ReportTheFirstFailureAsOneThreadWould) {
  const absl::Status status = ParallelFor(nullptr, 1000, 1, 4, [](Slice slice) {
    return slice.begin < 300 ? absl::OkStatus() : Invalid("slice ", slice.begin);
  });
  EXPECT_EQ(ErrorOf(status), "slice 300");
}

TEST(Threads, StopWhenCancelledAfterTheCallerHasDoneItsShare) {
  if (ThreadCount(2) < 2) GTEST_SKIP() << "this build starts no threads";
  struct Impatient : Watcher {
    bool OnProgress(const char*, int64_t, int64_t) override { return false; }
  };
  const Impatient watcher;
  std::atomic<bool> helper_started = false;
  const absl::Status status = ParallelFor(nullptr, 2, 1, 2, [&](Slice slice) -> absl::Status {
    while (slice.worker != 0) {
      helper_started = true;
      GR_TRY(Checkpoint("forever", 0));
    }
    while (!helper_started) std::this_thread::yield();
    return absl::OkStatus();
  });
  EXPECT_TRUE(absl::IsCancelled(status));
}

TEST(Watcher, MayBeDestroyedInAnyOrder) {
  auto older = std::make_unique<StageLog>();
  auto newer = std::make_unique<StageLog>();
  older.reset();
  IndexOf("#.");
  EXPECT_EQ(newer->count["sort"], 1);
  newer.reset();
  IndexOf("#.");
}

}  // namespace
}  // namespace gridreach
