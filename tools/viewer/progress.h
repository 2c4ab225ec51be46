#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "absl/strings/str_cat.h"
#include "gridreach/watcher.h"

namespace gridreach::viewer {

// How far the engine has got with the work in hand, for any thread to ask or to stop.
class Progress {
 public:
  // While one lives, its thread's work is part of that.
  class Work : public Watcher {
   public:
    explicit Work(Progress& progress) : progress_(progress), stops_at_start_(progress.stops_) {}
    ~Work() override {
      const std::lock_guard lock(progress_.mutex_);
      if (progress_.latest_.work == this) progress_.latest_ = {};
    }

    bool OnProgress(const char* stage, int64_t done, int64_t total) override {
      const std::lock_guard lock(progress_.mutex_);
      progress_.latest_ = {this, stage, done, total};
      return progress_.stops_ == stops_at_start_;
    }

   private:
    Progress& progress_;
    const int64_t stops_at_start_;
  };

  // All work that has started fails soon.
  void Stop() { ++stops_; }

  std::string ToJson() {
    const std::lock_guard lock(mutex_);
    return absl::StrCat(R"({"stage":")", latest_.stage, R"(","done":)", latest_.done,
                        R"(,"total":)", latest_.total, "}");
  }

 private:
  struct Report {
    const Work* work = nullptr;
    const char* stage = "";  // One of the engine's own words.
    int64_t done = 0;
    int64_t total = 0;
  };

  std::mutex mutex_;
  Report latest_;
  std::atomic<int64_t> stops_ = 0;
};

}  // namespace gridreach::viewer
