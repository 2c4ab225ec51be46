#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/progress.h"
#include "base/status.h"
#include "system/posix.h"
#include "text/file.h"

namespace gridreach {
namespace {

class DescriptorReader : public Files::Reader {
 public:
  explicit DescriptorReader(const std::string& path)
      : name_(DisplayName(path)),
        descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {}
  ~DescriptorReader() override {
    if (is_open()) close(descriptor_);
  }
  DescriptorReader(const DescriptorReader&) = delete;
  DescriptorReader& operator=(const DescriptorReader&) = delete;

  bool is_open() const { return descriptor_ >= 0; }

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size() && !ended_) {
      const ssize_t count = read(descriptor_, &buffer[done], buffer.size() - done);
      if (count < 0) {
        if (errno != EINTR) return SystemError("read", name_);
        GR_TRY(Checkpoint("read", 0));
        continue;
      }
      ended_ = count == 0;
      done += count;
    }
    return done;
  }

  int64_t size() const override {
    struct stat about = {};
    return fstat(descriptor_, &about) == 0 && S_ISREG(about.st_mode) ? about.st_size : 0;
  }

 private:
  const std::string name_;
  const int descriptor_;
  bool ended_ = false;  // A terminal would wait for more if it were asked again.
};

class PosixFiles : public Files {
 public:
  absl::StatusOr<std::unique_ptr<Reader>> Open(const std::string& name) override {
    auto reader = std::make_unique<DescriptorReader>(name);
    if (!reader->is_open()) return SystemError("open", DisplayName(name));
    return reader;
  }

  absl::Status Write(const std::string& name, ByteProducer produce) override {
    return WriteSystemFile(name, produce);
  }

  bool Exists(const std::string& name) override { return access(name.c_str(), F_OK) == 0; }

  std::string LastingName(const std::string& name) override {
    std::error_code ignored;
    return std::filesystem::absolute(name == "-" ? "/dev/stdin" : name, ignored);
  }

  bool WouldReplace(const std::string& output, const std::string& lasting_name) override {
    std::error_code ignored;
    return output != "-" && std::filesystem::is_regular_file(output, ignored) &&
           std::filesystem::equivalent(output, lasting_name, ignored);
  }

  absl::StatusOr<const Gis*> LoadGis() override { return LoadGisModule(); }
};

}  // namespace

absl::Status SystemError(absl::string_view verb, const std::string& name) {
  const int error = errno;
  absl::StatusCode code = absl::StatusCode::kUnavailable;
  if (error == ENOENT) code = absl::StatusCode::kNotFound;
  if (error == EACCES) code = absl::StatusCode::kPermissionDenied;
  return {code,
          absl::StrCat(name, ": cannot ", verb, ": ", std::generic_category().message(error))};
}

Files& SystemFiles() {
  static auto* const files = new PosixFiles;  // Other threads may use it while the program ends.
  return *files;
}

}  // namespace gridreach
