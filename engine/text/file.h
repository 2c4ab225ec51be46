// Bytes in and out.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "base/status.h"

namespace gridreach {

// The path for messages.
std::string DisplayName(const std::string& path);

// In lower case and with its dot, looking past a final ".gz".
std::string ExtensionOf(const std::string& path);

// What errno says, as kNotFound, kPermissionDenied or else kUnavailable.
absl::Status SystemError(absl::string_view verb, const std::string& name);

// For a file that starts with a known binary format's mark: what it is, and what to do with it.
std::optional<std::string> DescribeBinary(absl::string_view start);

// A file or standard input, unzipped if it is gzipped.
class Input {
 public:
  static absl::StatusOr<Input> Open(const std::string& path);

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

// Takes the next bytes of a file.
using ByteSink = absl::FunctionRef<absl::Status(absl::string_view)>;

// Writes what `produce` gives to its sink, gzipped if the name ends in ".gz". Links are followed.
// A regular file is replaced at the end, in one step, so whatever happens it is all old or all new.
// A device, a pipe or an open descriptor such as /dev/stdout is written where it stands.
absl::Status WriteStream(const std::string& path,
                         absl::FunctionRef<absl::Status(ByteSink)> produce);

// The same, for pieces that are ready.
absl::Status WriteFile(const std::string& path, std::span<const absl::string_view> pieces);

}  // namespace gridreach
