#include "gdal/offline_thread.h"

#include <cpl_conv.h>
#include <cpl_error.h>
#include <gdal.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <stdexcept>

namespace gridreach {
namespace {

// This holds for the calling thread, and for any thread or process that it starts.
bool ForbidSockets() {
  std::vector<sock_filter> program = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  const auto forbid = [&](uint32_t call) {
    program.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
    program.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES));
  };
  forbid(SYS_socket);
#ifdef SYS_socketcall
  forbid(SYS_socketcall);
#endif
  program.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog filter = {static_cast<uint16_t>(program.size()), program.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

// Signals are for the program's own threads.
void BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void SetUpGdal() {
  constexpr auto kSettings = std::to_array<std::pair<const char*, const char*>>({
      {"GDAL_NUM_THREADS", "1"},  // GDAL's shared pool of threads may have sockets.
      {"VRT_NUM_THREADS", "1"},
      {"GDAL_VRT_ENABLE_PYTHON", "NO"},
      {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},  // Or a damaged block would be grey.
      {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},  // Reading leaves no file behind.
  });
  for (const auto& [name, value] : kSettings) CPLSetThreadLocalConfigOption(name, value);
  static std::once_flag once;
  std::call_once(once, [] {
    if (GDALGetDriverCount() > 0) return;  // The program uses GDAL itself.
    // By default the blocks under a VRT would pile up to a twentieth of the machine's memory.
    if (CPLGetConfigOption("GDAL_CACHEMAX", nullptr) == nullptr) GDALSetCacheMax64(192 << 20);
    GDALAllRegister();
  });
}

void CPL_STDCALL KeepFirstFailure(CPLErr level, CPLErrorNum /*number*/, const char* message) {
  GisError& error = *static_cast<GisError*>(CPLGetErrorHandlerUserData());
  if (level >= CE_Failure && !error) error = message;
}

}  // namespace

OfflineThread::~OfflineThread() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void OfflineThread::Start(std::function<void()> work) {
  const std::lock_guard lock(mutex_);
  try {
    if (!thread_.joinable()) thread_ = std::thread(&OfflineThread::Serve, this);
    work_ = std::move(work);
    changed_.notify_all();
  } catch (const std::system_error& error) {
    error_ = std::string("cannot start a thread for GDAL: ") + error.what();
  }
}

GisError OfflineThread::Wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return work_ == nullptr; });
  return error_;
}

void OfflineThread::Serve() {
  BlockStopSignals();
  const bool is_offline = ForbidSockets();
  const CPLErrorHandlerPusher handler(KeepFirstFailure, &error_);
  std::unique_lock lock(mutex_);
  for (bool is_first = true;; is_first = false) {
    changed_.wait(lock, [this] { return work_ != nullptr || ending_; });
    if (ending_) return;
    try {
      if (!is_offline) {
        throw std::runtime_error(
            "this system has no seccomp filters, which keep GDAL off the network");
      }
      if (is_first) SetUpGdal();
      Forgive();
      work_();
    } catch (const std::exception& thrown) {
      if (!error_) error_ = thrown.what();
    }
    work_ = nullptr;
    changed_.notify_all();
  }
}

}  // namespace gridreach
