// PGM images: P2, which is text, and P5.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "formats/image.h"

namespace gridreach {
namespace {

// Gives a file's bytes one at a time. After a failure it gives only kEnd, and status() says why.
class ByteStream {
 public:
  static constexpr int kEnd = -1;

  ByteStream(std::string head, Input& input) : buffer_(std::move(head)), input_(input) {}

  int Next() {
    if (at_ == buffer_.size() && !Refill()) return kEnd;
    return static_cast<uint8_t>(buffer_[at_++]);
  }

  // Skips blanks and comments, then takes a number and the one blank that ends it.
  absl::StatusOr<int64_t> NextNumber() {
    int c = NextPastComment();
    while (c != kEnd && absl::ascii_isspace(c)) c = NextPastComment();
    if (c == kEnd) return EndError();
    int64_t number = 0;
    for (; c != kEnd && !absl::ascii_isspace(c); c = NextPastComment()) {
      if (!absl::ascii_isdigit(c)) return Invalid("the PGM has text where a number should be");
      number = std::min<int64_t>(number * 10 + (c - '0'), INT64_MAX / 100);
    }
    GR_TRY(status_);
    return number;
  }

  absl::Status EndError() const {
    return status_.ok() ? Invalid("the PGM ends before the size in its header is reached")
                        : status_;
  }

 private:
  int NextPastComment() {
    int c = Next();
    if (c != '#') return c;
    while (c != kEnd && c != '\n' && c != '\r') c = Next();
    return c;
  }

  bool Refill() {
    buffer_.resize(size_t{1} << 16);
    const absl::StatusOr<size_t> count = input_.Read(buffer_);
    status_.Update(count.status());
    buffer_.resize(count.value_or(0));
    at_ = 0;
    return !buffer_.empty();
  }

  std::string buffer_;
  size_t at_ = 2;  // Past "P5".
  Input& input_;
  absl::Status status_;
};

}  // namespace

absl::Status DecodePgm(std::string head, Input& input, PixelSink& sink) {
  const bool is_text = head[1] == '2';
  ByteStream bytes(std::move(head), input);
  GR_ASSIGN(const int64_t width, bytes.NextNumber());
  GR_ASSIGN(const int64_t height, bytes.NextNumber());
  GR_TRY(PixelSink::CheckSize(width, height));
  GR_ASSIGN(const int64_t white, bytes.NextNumber());
  if (white < 1 || white > UINT16_MAX) return Invalid("a PGM's maxval must be from 1 to 65535");
  std::vector<uint8_t> grey_of(white + 1);
  for (int64_t i = 0; i <= white; ++i) grey_of[i] = (2 * i * 255 + white) / (2 * white);

  std::vector<uint8_t> row(width);
  for (int64_t y = 0; y < height; ++y) {
    for (uint8_t& grey : row) {
      int64_t value = 0;
      if (is_text) {
        GR_ASSIGN(value, bytes.NextNumber());
      } else {
        const int high = white > UINT8_MAX ? bytes.Next() : 0;
        const int low = bytes.Next();
        if (low == ByteStream::kEnd) return bytes.EndError();
        value = high * 256 + low;
      }
      if (value > white) return Invalid("a pixel in row ", y, " is above the maxval of ", white);
      grey = grey_of[value];
    }
    GR_TRY(sink.AddRow(row, 1));
  }
  return absl::OkStatus();
}

}  // namespace gridreach
