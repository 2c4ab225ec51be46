#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "gridreach/viewer.h"

namespace gridreach::viewer {

// Runs each of the page's requests on its own thread, so that no HTTP request lasts long. A browser
// has six connections for all of its tabs, and Stop must always find one free. Thread-safe.
class Jobs {
 public:
  explicit Jobs(Viewer& viewer) : viewer_(viewer) {}

  // Returns the job's number.
  int64_t Start(std::string request);

  struct News {
    std::optional<Viewer::Answer> answer;  // Once it has been given, the job is forgotten.
    std::string progress;                  // Until then, as JSON.
  };
  // Waits a moment for the answer. With `stop`, the job fails at its next checkpoint.
  absl::StatusOr<News> Await(int64_t number, bool stop);

 private:
  struct Job;

  Viewer& viewer_;
  std::mutex mutex_;
  std::map<int64_t, std::shared_ptr<Job>> jobs_;
  int64_t count_ = 0;
};

}  // namespace gridreach::viewer
