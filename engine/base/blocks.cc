#include "base/blocks.h"

#include <cstring>

namespace gridreach {
namespace {

// Where the block after `offset` starts.
size_t BlockStart(size_t offset) {
  return (offset + sizeof(uint64_t) + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
}

}  // namespace

void BlockWriter::AddBytes(absl::string_view bytes) {
  const uint64_t length = bytes.size();
  std::string& gap = copies_.emplace_back(BlockStart(size_) - size_, '\0');
  std::memcpy(&gap[gap.size() - sizeof length], &length, sizeof length);
  pieces_.emplace_back(gap);
  if (!bytes.empty()) pieces_.push_back(bytes);
  size_ += gap.size() + length;
}

std::span<const char> BlockReader::NextBytes(size_t item_size) {
  const size_t start = BlockStart(offset_);
  uint64_t length = 0;
  ok_ = ok_ && start <= bytes_->size();
  if (ok_) std::memcpy(&length, bytes_->data() + start - sizeof length, sizeof length);
  ok_ = ok_ && length <= bytes_->size() - start && length % item_size == 0;
  if (!ok_) return {};
  offset_ = start + length;
  return bytes_->subspan(start, length);
}

}  // namespace gridreach
