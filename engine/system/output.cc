#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <random>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "system/posix.h"

namespace gridreach {
namespace {

// While this lives, the signals that ask a program to stop are kept waiting in this thread.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : kStopSignals) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // Whether one has come, that the program does not ignore.
  static bool AnyWaiting() {
    sigset_t waiting;
    sigpending(&waiting);
    return std::ranges::any_of(kStopSignals, [&](int signal) {
      struct sigaction action = {};
      return sigismember(&waiting, signal) == 1 && sigaction(signal, nullptr, &action) == 0 &&
             action.sa_handler != SIG_IGN;
    });
  }

 private:
  static constexpr std::array kStopSignals = {SIGINT, SIGTERM, SIGHUP};
  sigset_t before_{};
};

// Where a name leads, once its links are followed. The last link may dangle.
struct Destination {
  std::filesystem::path file;
  int descriptor = -1;  // If the name is that of one which this process has open.
};

absl::StatusOr<Destination> FollowLinks(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  Destination to = {.file = std::filesystem::absolute(path, ignored)};
  for (int i = 0; i < kMostLinks; ++i) {
    const std::filesystem::path folder = to.file.parent_path();
    if (int number = 0; absl::SimpleAtoi(to.file.filename().string(), &number) &&
                        std::filesystem::equivalent(folder, "/dev/fd", ignored)) {
      to.descriptor = number;
      return to;
    }
    if (!std::filesystem::is_symlink(to.file, ignored)) return to;
    to.file = folder / std::filesystem::read_symlink(to.file, ignored);
  }
  errno = ELOOP;
  return SystemError("write", path);
}

// Leaves `descriptor` open.
absl::Status WriteToDescriptor(int descriptor, const std::string& name, ByteProducer produce) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  std::unique_ptr<FILE, int (*)(FILE*)> file(copy < 0 ? nullptr : fdopen(copy, "wb"), std::fclose);
  if (file == nullptr) {
    absl::Status error = SystemError("write", name);
    if (copy >= 0) close(copy);
    return error;
  }
  GR_TRY(produce([&](absl::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
      return SystemError("write", name);
    }
    return HeldSignals::AnyWaiting() ? absl::CancelledError("interrupted") : absl::OkStatus();
  }));
  return std::fclose(file.release()) == 0 ? absl::OkStatus() : SystemError("write", name);
}

// A file in `folder` that has no name, and so is gone if the program is killed; or -1.
int OpenNameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  // It gets its name through /proc.
  if (access("/proc/self/fd", F_OK) == 0) {
    return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
#endif
  return -1;
}

// The new file has a temporary name only while signals are held: for a moment before the rename,
// or all along on a file system that has no nameless files.
absl::Status ReplaceFile(const std::filesystem::path& file, const std::string& name,
                         std::optional<mode_t> mode, ByteProducer produce) {
  const std::string temporary =
      file.parent_path() / absl::StrCat("gridreach-", absl::Hex(std::random_device()()), ".tmp");
  std::optional<HeldSignals> held;
  int descriptor = OpenNameless(file.parent_path());
  bool named = descriptor < 0;
  if (named) {
    held.emplace();
    descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return SystemError("write", name);
  }
  const absl::Cleanup tidy = [&] {
    close(descriptor);
    if (named) unlink(temporary.c_str());
  };
  if (mode) fchmod(descriptor, *mode);  // Some file systems have no modes.
  GR_TRY(WriteToDescriptor(descriptor, name, produce));
  if (fsync(descriptor) != 0) return SystemError("write", name);
  if (!named) {
    held.emplace();
    const std::string self = absl::StrCat("/proc/self/fd/", descriptor);
    named = linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }
  if (!named || rename(temporary.c_str(), file.c_str()) != 0) return SystemError("write", name);
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteSystemFile(const std::string& path, ByteProducer produce) {
  if (path == "-") return WriteToDescriptor(STDOUT_FILENO, "standard output", produce);
  if (path.empty()) return Invalid("the name of the file to write is empty");
  GR_ASSIGN(const Destination to, FollowLinks(path));
  if (to.descriptor >= 0) return WriteToDescriptor(to.descriptor, path, produce);

  struct stat old = {};
  if (stat(path.c_str(), &old) != 0) return ReplaceFile(to.file, path, std::nullopt, produce);
  if (access(path.c_str(), W_OK) != 0) return SystemError("write", path);
  if (S_ISREG(old.st_mode)) return ReplaceFile(to.file, path, old.st_mode, produce);

  const int device = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (device < 0) return SystemError("write", path);
  const absl::Cleanup closer = [device] { close(device); };
  return WriteToDescriptor(device, path, produce);
}

}  // namespace gridreach
