// Bytes in and out.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct gzFile_s;

namespace gridreach {

// The path for messages.
std::string DisplayName(const std::string& path);

// In lower case and with its dot, looking past a final ".gz".
std::string ExtensionOf(const std::string& path);

// A file or standard input, unzipped if it is gzipped.
class Input {
 public:
  static absl::StatusOr<Input> Open(const std::string& path);

  // Fills `buffer`, unless the file ends first. Returns the number of bytes.
  absl::StatusOr<size_t> Read(std::span<char> buffer);
  // Appends the rest of the file. Fails if that makes more than `limit` bytes.
  absl::Status ReadRest(std::string& bytes, int64_t limit);

  const std::string& name() const { return name_; }

 private:
  Input() = default;

  struct Closer {
    void operator()(gzFile_s* file) const;
  };

  std::string name_;
  std::unique_ptr<gzFile_s, Closer> file_;
  int64_t size_ = 0;  // 0 if it is not known.
};

// Writes the pieces, one after another, gzipped if the name ends in ".gz". A regular file is
// written beside its place and renamed, so whatever happens, it is either all old or all new.
absl::Status WriteFile(const std::string& path, std::span<const absl::string_view> pieces);

}  // namespace gridreach
