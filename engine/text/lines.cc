#include "text/lines.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "gridreach/limits.h"

namespace gridreach {

absl::Status LineLimitError() {
  return OverLimit("the line is past the limit of ", kMaxLineBytes, " bytes");
}

absl::StatusOr<LineReader> LineReader::Open(Files& files, const std::string& path) {
  GR_ASSIGN(Input input, Input::Open(files, path));
  return LineReader(std::move(input));
}

void LineReader::UnifyLineEnds(size_t from) {
  size_t kept = from;
  for (size_t at = from; at < end_;) {
    if (std::exchange(after_return_, false) && buffer_[at] == '\n') ++at;
    const size_t stop = std::min(text().find('\r', at), end_);
    if (kept != at) std::memmove(&buffer_[kept], &buffer_[at], stop - at);
    kept += stop - at;
    at = stop + 1;
    after_return_ = stop < end_;
    if (after_return_) buffer_[kept++] = '\n';
  }
  end_ = kept;
}

// Chunks grow, so that a small file costs little, but stay small enough for the processor's cache.
absl::Status LineReader::ReadChunk() {
  const bool first = chunk_ == 0;
  chunk_ = std::clamp<size_t>(2 * chunk_, 1 << 16, 1 << 19);
  const size_t kept = end_;
  buffer_.resize(std::max(buffer_.size(), kept + chunk_ + 1));  // The last line may need an end.
  GR_ASSIGN(const size_t count, input_.Read({&buffer_[kept], chunk_}));
  end_ += count;
  ended_ = count < chunk_;

  if (const size_t zero = text().find('\0', kept); zero != absl::string_view::npos) {
    if (const auto binary = first ? DescribeBinary(text()) : std::nullopt) {
      return Invalid(name(), ": ", *binary);
    }
    line_number_ += 1 + std::count(buffer_.data(), &buffer_[zero], '\n');
    return Error("this is not UTF-8 text, or it is damaged: it has a zero byte");
  }
  if (first && absl::StartsWith(text(), "\xEF\xBB\xBF")) {
    end_ -= 3;
    std::memmove(buffer_.data(), &buffer_[3], end_);
  }
  UnifyLineEnds(kept);
  if (ended_ && end_ > 0 && text().back() != '\n') buffer_[end_++] = '\n';
  return absl::OkStatus();
}

// Reads until the buffer has a whole line.
absl::Status LineReader::Refill() {
  end_ -= begin_;
  std::memmove(buffer_.data(), &buffer_[begin_], end_);
  begin_ = lines_end_ = 0;
  while (lines_end_ == 0 && !ended_) {
    const size_t kept = end_;
    GR_TRY(ReadChunk());
    const size_t first_end = std::min(text().find('\n', kept), end_);
    if (std::cmp_greater(first_end, kMaxLineBytes)) {
      return At(Location(line_number_ + 1), LineLimitError());
    }
    if (first_end < end_) lines_end_ = text().rfind('\n') + 1;
  }
  return absl::OkStatus();
}

absl::StatusOr<absl::string_view> LineReader::Peek() {
  if (begin_ == lines_end_) GR_TRY(Refill());
  return text().substr(begin_, lines_end_ - begin_);
}

absl::Status LineReader::CheckNotBlank() {
  GR_ASSIGN(const absl::string_view start, Peek());
  if (!ended_ || start.find_first_not_of(" \t\n") != start.npos) return absl::OkStatus();
  return Invalid(name(), ": the file is empty, so what made it may have failed; for no rows, give ",
                 "it a header alone");
}

absl::StatusOr<std::string> LineReader::ReadRest(int64_t limit) {
  for (std::string rest;;) {
    GR_ASSIGN(const absl::string_view more, Peek());
    if (more.empty()) return rest;
    if (std::cmp_greater(rest.size() + more.size(), limit)) {
      return OverLimit(name(), ": this kind of file is limited to ", limit, " bytes");
    }
    rest.append(more.data(), more.size());
    Skip(more.size(), 0);
  }
}

void LineReader::Skip(size_t bytes, int64_t lines) {
  begin_ += bytes;
  line_number_ += lines;
}

absl::StatusOr<bool> LineReader::Next(absl::string_view& line) {
  GR_ASSIGN(const absl::string_view text, Peek());
  if (text.empty()) return false;
  line = text.substr(0, text.find('\n'));
  Skip(line.size() + 1, 1);
  return true;
}

}  // namespace gridreach
