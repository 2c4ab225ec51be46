// Bytes in and out.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "base/status.h"
#include "gridreach/files.h"

namespace gridreach {

// The path for messages.
std::string DisplayName(const std::string& path);

// In lower case and with its dot, looking past a final ".gz".
std::string ExtensionOf(const std::string& path);

// The same path with another extension, in place of any before a final ".gz".
std::string WithExtension(const std::string& path, const char* extension);

// The path of a file that another, at `path`, names.
std::string PathBeside(const std::string& path, const std::string& name);

// For a file that starts with a known binary format's mark: what it is, and what to do with it.
std::optional<std::string> DescribeBinary(absl::string_view start);

// How zlib is told to use its biggest window, with gzip's header.
inline constexpr int kGzipWindow = 16 + 15;

// A file, unzipped if it is gzipped.
class Input {
 public:
  static absl::StatusOr<Input> Open(Files& files, const std::string& path);

  Input(Input&&) noexcept;
  Input& operator=(Input&&) noexcept;
  ~Input();

  // Fills `buffer`, unless the file ends first. Returns the number of bytes.
  absl::StatusOr<size_t> Read(std::span<char> buffer);
  // The next `count` bytes, or fewer at the end of the file. Read will give them again.
  absl::StatusOr<absl::string_view> Peek(size_t count);
  // Appends the rest of the file. Fails if that makes more than `limit` bytes.
  absl::Status ReadRest(std::string& bytes, int64_t limit);

  const std::string& name() const;
  // At least this many bytes are likely to be left.
  int64_t least_left() const;
  // Puts the name in front of a decoder's error. The errors of this class have it already.
  template <typename T>
  absl::StatusOr<T> Blame(absl::StatusOr<T> result) const {
    if (result.ok() || absl::StartsWith(result.status().message(), name() + ": ")) return result;
    return At(name(), result.status());
  }

 private:
  class Source;
  explicit Input(std::unique_ptr<Source> source);

  std::unique_ptr<Source> source_;
  std::string peeked_;
};

// Writes what `produce` gives to its sink, gzipped if the name ends in ".gz".
absl::Status WriteStream(Files& files, const std::string& path, ByteProducer produce);

}  // namespace gridreach
