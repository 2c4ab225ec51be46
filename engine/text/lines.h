#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/status.h"
#include "text/file.h"

namespace gridreach {

absl::Status LineLimitError();

// The lines of a text file, in bounded memory. It drops a byte order mark, and makes every line end
// in "\n", whether it ended in CRLF, CR or nothing. Views last until the next call.
class LineReader {
 public:
  static absl::StatusOr<LineReader> Open(Files& files, const std::string& path);

  // Sets `line` to the next one, without its end. False at the end of the file.
  absl::StatusOr<bool> Next(absl::string_view& line);

  // The whole lines that come next: at least one, unless the file has ended.
  absl::StatusOr<absl::string_view> Peek();
  // Passes over the start of what Peek gave.
  void Skip(size_t bytes, int64_t lines);

  // Fails if the file has no text at all, which is what a failed command leaves. Call it first.
  absl::Status CheckNotBlank();

  // All the lines that are left, which are not counted. Fails if they are more than `limit` bytes.
  absl::StatusOr<std::string> ReadRest(int64_t limit);

  const std::string& name() const { return input_.name(); }
  // Of the last line given out, from 1.
  int64_t line_number() const { return line_number_; }
  // Such as "map.csv:3".
  std::string Location(int64_t line) const { return absl::StrCat(name(), ":", line); }
  std::string Location() const { return Location(std::max<int64_t>(line_number_, 1)); }

  template <typename... Parts>
  absl::Status Error(const Parts&... parts) const {
    return Invalid(Location(), ": ", parts...);
  }

 private:
  explicit LineReader(Input input) : input_(std::move(input)) {}
  absl::Status Refill();
  absl::Status ReadChunk();
  void UnifyLineEnds(size_t from);
  absl::string_view text() const { return {buffer_.data(), end_}; }

  Input input_;
  std::string buffer_;    // It never shrinks, since growing it again would fill it with zeros.
  size_t begin_ = 0;      // Of what has not been given out.
  size_t lines_end_ = 0;  // Of the whole lines in the buffer.
  size_t end_ = 0;        // Of what has been read.
  size_t chunk_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
  int64_t line_number_ = 0;
};

}  // namespace gridreach
