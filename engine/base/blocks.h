// Flat arrays to and from a file. A block is one array: it starts at a multiple of 64 bytes, with
// its length in the eight bytes before.

#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/array.h"

namespace gridreach {

inline constexpr size_t kBlockAlignment = 64;

// Lays out blocks, as pieces that mostly point into the arrays. Items must have no padding, or
// files would differ from run to run.
class BlockWriter {
 public:
  BlockWriter() = default;
  BlockWriter(const BlockWriter&) = delete;
  BlockWriter& operator=(const BlockWriter&) = delete;

  // `items` must outlive the writer.
  template <typename T>
  void Add(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    AddBytes({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
  }
  // A block of one item, which is copied.
  template <typename T>
  void AddValue(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    AddBytes(copies_.emplace_back(reinterpret_cast<const char*>(&value), sizeof value));
  }

  const std::vector<absl::string_view>& pieces() const { return pieces_; }
  size_t size() const { return size_; }

 private:
  void AddBytes(absl::string_view bytes);

  std::deque<std::string> copies_;
  std::vector<absl::string_view> pieces_;
  size_t size_ = 0;
};

// Takes blocks in turn, without copying. One that does not fit comes out empty, and clears ok().
// Their contents are whatever the file says, so check them before use.
class BlockReader {
 public:
  // `bytes` must start at a multiple of kBlockAlignment.
  explicit BlockReader(Array<char> bytes, size_t offset = 0)
      : bytes_(std::make_shared<Array<char>>(std::move(bytes))), offset_(offset) {}

  template <typename T>
  Array<T> Next() {
    const std::span<const char> block = NextBytes(sizeof(T));
    return {{reinterpret_cast<const T*>(block.data()), block.size() / sizeof(T)}, bytes_};
  }
  template <typename T>
  T NextValue() {
    const Array<T> items = Next<T>();
    ok_ = ok_ && items.size() == 1;
    return ok_ ? items[0] : T{};
  }

  bool ok() const { return ok_; }

 private:
  std::span<const char> NextBytes(size_t item_size);

  std::shared_ptr<const Array<char>> bytes_;
  size_t offset_;
  bool ok_ = true;
};

}  // namespace gridreach
