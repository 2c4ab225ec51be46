// Netpbm images: PBM, PGM and PPM, as text (P1 to P3) or as bytes (P4 to P6).

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "formats/image.h"
#include "text/byte_stream.h"

namespace gridreach {
namespace {

class NetpbmDecoder {
 public:
  NetpbmDecoder(Input& input, PixelSink& sink) : bytes_(input), sink_(sink) {}

  absl::Status Decode() {
    GR_ASSIGN(const absl::string_view mark, bytes_.Take(2));
    is_text_ = mark[1] <= '3';
    const int kind = (mark[1] - '1') % 3;
    name_ = std::array{"the PBM", "the PGM", "the PPM"}.at(kind);
    is_bitmap_ = kind == 0;
    channels_ = kind == 2 ? 3 : 1;
    GR_ASSIGN(width_, NextNumber());
    GR_ASSIGN(const int64_t height, NextNumber());
    GR_TRY(sink_.Expect(width_, height));
    GR_TRY(ReadLevels());
    for (int64_t y = 0; y < height; ++y) GR_TRY(DecodeRow());
    GR_ASSIGN(const int after, NextPastBlanks());
    if (after != kEnd)
      return Invalid(name_, " has more data than the size in its header calls for");
    return absl::OkStatus();
  }

 private:
  static constexpr int kEnd = -1;

  absl::Status ReadLevels() {
    if (is_bitmap_) {
      levels_ = {255, 0};
    } else {
      GR_ASSIGN(const int64_t white, NextNumber());
      if (white < 1 || white > UINT16_MAX)
        return Invalid(name_, "'s maxval must be from 1 to 65535");
      for (int64_t i = 0; i <= white; ++i) levels_.push_back(ToByte(i, white));
    }
    if (has_byte_indexes()) {
      std::vector<Shade> palette;
      palette.reserve(levels_.size());
      for (const uint8_t grey : levels_) palette.push_back({grey});
      sink_.SetPalette(std::move(palette));
    }
    return absl::OkStatus();
  }

  bool gives_samples() const {
    return sink_.wants_samples() && !is_bitmap_ && channels_ == 1 && levels_.size() != 256;
  }
  bool has_byte_indexes() const {
    return !is_text_ && channels_ == 1 && levels_.size() <= 256 && !gives_samples();
  }

  absl::Status DecodeRow() {
    const size_t count = width_ * channels_;
    const size_t sample_size = levels_.size() > 256 ? 2 : 1;
    std::span<const uint8_t> raw;
    if (!is_text_) {
      const size_t size = is_bitmap_ ? (count + 7) / 8 : count * sample_size;
      GR_ASSIGN(const absl::string_view taken, bytes_.Take(size));
      if (taken.size() < size) return EndError();
      raw = BytesOf(taken);
      if (is_bitmap_) return sink_.AddBits(raw, width_);
      if (has_byte_indexes() || levels_.size() == 256) return sink_.AddPixels(raw, channels_);
    }
    row_.resize(count);
    samples_.resize(count);
    for (size_t i = 0; i < count; ++i) {
      int64_t value = 0;
      if (is_text_) {
        GR_ASSIGN(value, NextNumber(/*one_digit=*/is_bitmap_));
      } else {
        value = sample_size == 1 ? raw[i] : raw[2 * i] * 256 + raw[2 * i + 1];
      }
      if (value >= std::ssize(levels_)) {
        return Invalid("a pixel is ", value, ", above the maxval of ", levels_.size() - 1);
      }
      row_[i] = levels_[value];
      samples_[i] = value;
    }
    return gives_samples() ? sink_.AddSamples(samples_) : sink_.AddPixels(row_, channels_);
  }

  // A comment reads as the line break that ends it.
  absl::StatusOr<int> NextCharacter() {
    for (bool in_comment = false;; in_comment = true) {
      GR_ASSIGN(const absl::string_view one, bytes_.Take(1));
      if (one.empty()) return kEnd;
      if (in_comment ? one[0] == '\n' || one[0] == '\r' : one[0] != '#') return BytesOf(one)[0];
    }
  }

  absl::StatusOr<int> NextPastBlanks() {
    while (true) {
      GR_ASSIGN(const int c, NextCharacter());
      if (c == kEnd || !absl::ascii_isspace(c)) return c;
    }
  }

  // Takes a number and the one blank that ends it. A text PBM's digits need no blanks.
  absl::StatusOr<int64_t> NextNumber(bool one_digit = false) {
    GR_ASSIGN(int c, NextPastBlanks());
    if (c == kEnd) return EndError();
    int64_t number = 0;
    while (c != kEnd && !absl::ascii_isspace(c)) {
      if (!absl::ascii_isdigit(c)) return Invalid(name_, " has text where a number should be");
      number = std::min<int64_t>(number * 10 + (c - '0'), INT64_MAX / 100);
      if (one_digit) break;
      GR_ASSIGN(c, NextCharacter());
    }
    return number;
  }

  absl::Status EndError() const {
    return Invalid(name_, " ends before the size in its header is reached");
  }

  ByteStream bytes_;
  PixelSink& sink_;
  const char* name_ = "";
  bool is_text_ = false;
  bool is_bitmap_ = false;
  size_t channels_ = 1;
  int64_t width_ = 0;
  std::vector<uint8_t> levels_;  // For each value that a sample may have, the same from 0 to 255.
  std::vector<uint8_t> row_;
  std::vector<uint16_t> samples_;
};

}  // namespace

absl::Status DecodeNetpbm(Input& input, PixelSink& sink) {
  return NetpbmDecoder(input, sink).Decode();
}

}  // namespace gridreach
