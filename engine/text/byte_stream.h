#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/status.h"
#include "text/file.h"

namespace gridreach {

// A binary file in pieces of any size, with few system calls.
class ByteStream {
 public:
  explicit ByteStream(Input& input) : input_(input) {}

  // The next `count` bytes, or fewer at the end of the file. They last until the next call.
  absl::StatusOr<absl::string_view> Take(size_t count) {
    if (end_ - begin_ < count) GR_TRY(Refill(count));
    const absl::string_view taken(&buffer_[begin_], std::min(count, end_ - begin_));
    begin_ += taken.size();
    return taken;
  }

 private:
  absl::Status Refill(size_t count) {
    constexpr size_t kFitsInCache = size_t{1} << 18;
    end_ -= begin_;
    std::memmove(buffer_.data(), &buffer_[begin_], end_);
    begin_ = 0;
    buffer_.resize(std::max({count, buffer_.size(), std::min(4 * buffer_.size(), kFitsInCache)}));
    GR_ASSIGN(const size_t added, input_.Read(std::span(buffer_).subspan(end_)));
    end_ += added;
    return absl::OkStatus();
  }

  Input& input_;
  std::string buffer_ = std::string(size_t{1} << 14, '\0');
  size_t begin_ = 0;
  size_t end_ = 0;
};

}  // namespace gridreach
