#include "text/lines.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "gridreach/limits.h"

namespace gridreach {

absl::Status LineLimitError() {
  return OverLimit("the line is past the limit of ", kMaxLineBytes, " bytes");
}

absl::StatusOr<LineReader> LineReader::Open(const std::string& path) {
  GR_ASSIGN(Input input, Input::Open(path));
  return LineReader(std::move(input));
}

void LineReader::UnifyLineEnds(size_t from) {
  if (!after_return_ && buffer_.find('\r', from) == std::string::npos) return;
  size_t end = from;
  for (size_t i = from; i < buffer_.size(); ++i) {
    const char c = buffer_[i];
    if (c != '\n' || !after_return_) buffer_[end++] = c == '\r' ? '\n' : c;
    after_return_ = c == '\r';
  }
  buffer_.resize(end);
}

// Reads until the buffer has a whole line. Chunks grow, so that a small file costs little.
absl::Status LineReader::Refill() {
  buffer_.erase(0, begin_);
  begin_ = lines_end_ = 0;
  while (lines_end_ == 0 && !ended_) {
    const bool first = chunk_ == 0;
    chunk_ = std::clamp<size_t>(4 * chunk_, 1 << 16, 1 << 21);
    const size_t kept = buffer_.size();
    buffer_.resize(kept + chunk_);
    GR_ASSIGN(const size_t count, input_.Read({&buffer_[kept], chunk_}));
    buffer_.resize(kept + count);
    ended_ = count < chunk_;

    if (first && absl::StartsWith(buffer_, "\xEF\xBB\xBF")) buffer_.erase(0, 3);
    UnifyLineEnds(kept);
    if (const size_t zero = buffer_.find('\0', kept); zero != std::string::npos) {
      line_number_ += 1 + std::count(buffer_.data(), &buffer_[zero], '\n');
      return Error("this is not UTF-8 text; save a spreadsheet or UTF-16 file as UTF-8 CSV");
    }
    if (ended_ && !buffer_.empty() && buffer_.back() != '\n') buffer_.push_back('\n');
    if (std::cmp_greater(std::min(buffer_.find('\n', kept), buffer_.size()), kMaxLineBytes)) {
      return At(Location(line_number_ + 1), LineLimitError());
    }
    lines_end_ = buffer_.rfind('\n') + 1;
  }
  return absl::OkStatus();
}

absl::StatusOr<absl::string_view> LineReader::Peek() {
  if (begin_ == lines_end_) GR_TRY(Refill());
  return absl::string_view(buffer_).substr(begin_, lines_end_ - begin_);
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
