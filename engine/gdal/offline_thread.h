#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "formats/gis.h"

namespace gridreach {

// A thread for calls to GDAL, to which the kernel gives no socket. A file can name a network source
// in many ways, and GDAL and the libraries under it have no one switch against them all. Other
// threads, which may use GDAL for the program's own ends, are not affected.
class OfflineThread {
 public:
  OfflineThread() = default;
  ~OfflineThread();
  OfflineThread(const OfflineThread&) = delete;
  OfflineThread& operator=(const OfflineThread&) = delete;

  // Runs `work` there, and waits. It fails if `work` throws, or if GDAL reports a failure
  // meanwhile.
  GisError Run(std::function<void()> work) {
    Start(std::move(work));
    return Wait();
  }
  // The two halves of that.
  void Start(std::function<void()> work);
  GisError Wait();

  // For `work` to call: forgets the failures so far, which GDAL got past.
  void Forgive() { error_.reset(); }

 private:
  void Serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> work_;
  bool ending_ = false;
  GisError error_;
  std::thread thread_;  // It starts with the first work.
};

}  // namespace gridreach
