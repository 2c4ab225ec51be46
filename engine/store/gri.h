// Saved indexes as bytes. open.cc takes them from files and to files.

#pragma once

#include <array>
#include <memory>
#include <span>

#include "base/blocks.h"
#include "base/buffer.h"
#include "gridreach/io.h"

namespace gridreach {

// Bytes that start at a multiple of kBlockAlignment.
class AlignedBytes {
 public:
  std::span<char> Resize(size_t size) {
    lines_.resize(size / kBlockAlignment + 1);
    return {reinterpret_cast<char*>(lines_.data()), size};
  }
  Array<char> Finish(size_t size) && {
    const std::span<char> bytes = Resize(size);
    return {bytes, std::make_shared<Buffer<Line>>(std::move(lines_))};
  }

 private:
  struct alignas(kBlockAlignment) Line {
    std::array<char, kBlockAlignment> bytes;
  };

  Buffer<Line> lines_;
};

// `file` comes from AlignedBytes, and the index shares it.
absl::StatusOr<Index> DecodeGri(const Array<char>& file, const ReadOptions& options);

// Unlike EncodeIndex, this also makes and keeps what the first path would need.
absl::Status SendGri(const Index& index, ByteSink sink);

}  // namespace gridreach
