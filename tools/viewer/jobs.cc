#include "jobs.h"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "absl/strings/str_cat.h"
#include "gridreach/watcher.h"

namespace gridreach::viewer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kLongestWait(100);
// A job that nobody has asked after for this long has lost its tab.
constexpr std::chrono::minutes kAbandonedAfter(1);

}  // namespace

struct Jobs::Job {
  class Reporter : public Watcher {
   public:
    explicit Reporter(Job& job) : job_(job) {}

    bool OnProgress(const char* stage, int64_t done, int64_t total) override {
      const std::lock_guard lock(job_.mutex);
      job_.stage = stage;
      job_.done = done;
      job_.total = total;
      return !job_.is_stopped;
    }

   private:
    Job& job_;
  };

  void Run(Viewer& viewer, const std::string& request) {
    const Reporter reporter(*this);
    Viewer::Answer result = viewer.Ask(request);
    const std::lock_guard lock(mutex);
    answer = std::move(result);
    has_ended.notify_all();
  }

  bool StopIfAbandoned() {
    const std::lock_guard lock(mutex);
    const bool is_abandoned = Clock::now() - last_awaited > kAbandonedAfter;
    is_stopped |= is_abandoned;
    return is_abandoned;
  }

  std::mutex mutex;
  std::condition_variable has_ended;
  std::optional<Viewer::Answer> answer;
  const char* stage = "";  // One of the engine's own words.
  int64_t done = 0;
  int64_t total = 0;
  bool is_stopped = false;
  Clock::time_point last_awaited = Clock::now();
};

int64_t Jobs::Start(std::string request) {
  const auto job = std::make_shared<Job>();
  std::thread(&Job::Run, job, std::ref(viewer_), std::move(request)).detach();
  const std::lock_guard lock(mutex_);
  std::erase_if(jobs_, [](const auto& entry) { return entry.second->StopIfAbandoned(); });
  jobs_.emplace(++count_, job);
  return count_;
}

absl::StatusOr<Jobs::News> Jobs::Await(int64_t number, bool stop) {
  std::unique_lock all(mutex_);
  const auto found = jobs_.find(number);
  if (found == jobs_.end()) return absl::NotFoundError("there is no such job");
  const std::shared_ptr<Job> job = found->second;
  all.unlock();

  std::unique_lock lock(job->mutex);
  job->is_stopped |= stop;
  job->last_awaited = Clock::now();
  if (!job->has_ended.wait_for(lock, kLongestWait, [&] { return job->answer.has_value(); })) {
    return News{.progress =
                    absl::StrCat(R"({"job":)", number, R"(,"stage":")", job->stage, R"(","done":)",
                                 job->done, R"(,"total":)", job->total, "}")};
  }
  News news = {.answer = std::exchange(job->answer, std::nullopt)};
  lock.unlock();
  all.lock();
  jobs_.erase(number);
  return news;
}

}  // namespace gridreach::viewer
