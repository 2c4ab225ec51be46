#pragma once

#include <charconv>
#include <concepts>
#include <cstring>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace gridreach::cli {

// Text that is quick to append to.
class Text {
 public:
  Text& operator<<(absl::string_view text) {
    if (!text.empty()) std::memcpy(Room(text.size()), text.data(), text.size());
    size_ += text.size();
    return *this;
  }
  Text& operator<<(char c) { return *this << absl::string_view(&c, 1); }

  template <std::integral T>
  Text& operator<<(T number) {
    constexpr size_t kLongest = 20;
    char* at = Room(kLongest);
    size_ += std::to_chars(at, at + kLongest, number).ptr - at;
    return *this;
  }

  // With the fewest digits that read back as the same double, and no exponent.
  Text& operator<<(double number) {
    constexpr size_t kLongest = 400;
    char* at = Room(kLongest);
    size_ += std::to_chars(at, at + kLongest, number, std::chars_format::fixed).ptr - at;
    return *this;
  }

  absl::string_view view() const { return {buffer_.data(), size_}; }
  void Clear() { size_ = 0; }

 private:
  char* Room(size_t bytes) {
    if (size_ + bytes > buffer_.size()) buffer_.resize(2 * (size_ + bytes));
    return buffer_.data() + size_;
  }

  std::vector<char> buffer_;
  size_t size_ = 0;
};

// Standard output. Flushing reports a full disk or a closed file.
class Output : public Text {
 public:
  absl::Status Flush();
  absl::Status FlushIfLong() { return view().size() < (1 << 16) ? absl::OkStatus() : Flush(); }
  // Flushes, and then writes `text` without copying it.
  absl::Status Write(const Text& text);

  static bool IsTerminal();
  // The terminal's width, in characters.
  static int Columns();
};

}  // namespace gridreach::cli
