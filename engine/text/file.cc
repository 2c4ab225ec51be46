#include "text/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/progress.h"
#include "base/status.h"

namespace gridreach {
namespace {

// What errno says, as kNotFound, kPermissionDenied or else kUnavailable.
absl::Status SystemError(absl::string_view verb, const std::string& name) {
  const int error = errno;
  absl::StatusCode code = absl::StatusCode::kUnavailable;
  if (error == ENOENT) code = absl::StatusCode::kNotFound;
  if (error == EACCES) code = absl::StatusCode::kPermissionDenied;
  return {code,
          absl::StrCat(name, ": cannot ", verb, ": ", std::generic_category().message(error))};
}

// Leaves `descriptor` open.
absl::Status WritePieces(int descriptor, const std::string& name,
                         std::span<const absl::string_view> pieces) {
  gzFile file = gzdopen(dup(descriptor), absl::EndsWithIgnoreCase(name, ".gz") ? "wb" : "wT");
  if (file == nullptr) return SystemError("write", name);
  absl::Status status;
  for (const absl::string_view piece : pieces) {
    if (status.ok() && gzfwrite(piece.data(), 1, piece.size(), file) != piece.size()) {
      status = SystemError("write", name);
    }
  }
  if (gzclose(file) != Z_OK) status.Update(SystemError("write", name));
  return status;
}

}  // namespace

std::string DisplayName(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string ExtensionOf(const std::string& path) {
  const std::string lower = absl::AsciiStrToLower(path);
  return std::filesystem::path(std::string(absl::StripSuffix(lower, ".gz"))).extension();
}

void Input::Closer::operator()(gzFile_s* file) const { gzclose(file); }

absl::StatusOr<Input> Input::Open(const std::string& path) {
  Input input;
  input.name_ = DisplayName(path);
  input.file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"));
  if (input.file_ == nullptr) return SystemError("open", input.name_);
  if (struct stat about = {}; stat(path.c_str(), &about) == 0) input.size_ = about.st_size;
  return input;
}

absl::StatusOr<size_t> Input::Read(std::span<char> buffer) {
  const size_t count = gzfread(buffer.data(), 1, buffer.size(), file_.get());
  // A file that is cut short reads like a clean end, but for this.
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error == Z_ERRNO) return SystemError("read", name_);
  if (error != Z_OK) return Invalid(name_, ": the gzip data is damaged or cut short");
  GR_TRY(Checkpoint("read", size_ > 0 ? gzoffset(file_.get()) : 0, size_));
  return count;
}

absl::Status Input::ReadRest(std::string& bytes, int64_t limit) {
  std::string chunk(size_t{1} << 16, '\0');
  while (true) {
    GR_ASSIGN(const size_t count, Read(chunk));
    if (count == 0) return absl::OkStatus();
    if (std::cmp_greater(bytes.size() + count, limit)) {
      return OverLimit(name_, ": this kind of file is limited to ", limit, " bytes");
    }
    bytes.append(chunk, 0, count);
  }
}

absl::Status WriteFile(const std::string& path, std::span<const absl::string_view> pieces) {
  if (path == "-") return WritePieces(STDOUT_FILENO, "standard output", pieces);

  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  const bool in_place = exists && !S_ISREG(old.st_mode);  // A device or a pipe.
  if (exists && access(path.c_str(), W_OK) != 0) return SystemError("write", path);
  std::error_code ignored;
  const std::string target = exists ? std::filesystem::canonical(path, ignored).string() : path;
  const std::string temporary =
      absl::StrCat(target, ".", absl::Hex(std::random_device()()), ".tmp");

  const int descriptor =
      in_place ? open(path.c_str(), O_WRONLY | O_CLOEXEC)
               : open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return SystemError("write", path);
  const absl::Cleanup tidy = [&] {
    close(descriptor);
    if (!in_place) unlink(temporary.c_str());
  };
  if (exists && !in_place) fchmod(descriptor, old.st_mode);  // Some file systems have no modes.
  GR_TRY(WritePieces(descriptor, path, pieces));
  if (!in_place && (fsync(descriptor) != 0 || rename(temporary.c_str(), target.c_str()) != 0)) {
    return SystemError("write", path);
  }
  return absl::OkStatus();
}

}  // namespace gridreach
