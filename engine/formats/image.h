// Images, read row by row.

#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "formats/exif.h"
#include "formats/numbers.h"
#include "text/file.h"

namespace gridreach {

// All that counts of a pixel.
struct Shade {
  uint8_t grey = 0;
  uint8_t alpha = 255;
};

constexpr uint8_t GreyOf(int red, int green, int blue) {
  return (299 * red + 587 * green + 114 * blue + 500) / 1000;
}

// A sample from 0 to `white`, as one from 0 to 255. Only 0 becomes 0, so that the two values of a
// mask stay apart.
constexpr uint8_t ToByte(int64_t sample, int64_t white) {
  return std::max<int64_t>((2 * sample * 255 + white) / (2 * white), sample > 0 ? 1 : 0);
}

// Such as "0, 1".
std::string ListGreys(const std::set<int>& greys);

// It is asked only about shades that the image has.
using ShadeRule = absl::FunctionRef<bool(Shade)>;

// Takes a decoder's rows, and makes obstacles of their pixels.
class PixelSink {
 public:
  PixelSink(ShadeRule is_blocked, GridBuilder::Order order);
  // Greys are then numbers, which mean what `values` says.
  explicit PixelSink(Palette& values);

  // Whether a grey image with its own range of samples must come through AddSamples, not as bytes.
  bool wants_samples() const { return values_ != nullptr; }
  absl::Status AddSamples(std::span<const uint16_t> samples);

  // Refuses an image that is past the limits, before anything is allocated for it.
  absl::Status Expect(int64_t width, int64_t height) { return grid_.Expect(width, height); }

  // What the numbers of the next two calls stand for. Without it, they are opaque greys.
  void SetPalette(std::vector<Shade> palette) { palette_ = std::move(palette); }
  absl::Status AddIndexes(std::span<const uint8_t> indexes);
  // Eight pixels a byte, with the leftmost in the highest bit.
  absl::Status AddBits(std::span<const uint8_t> bits, int64_t width);

  // One byte a channel: grey; grey and alpha; red, green and blue; or those and alpha.
  absl::Status AddPixels(std::span<const uint8_t> pixels, size_t channels);

  // The rows come as they are stored, whatever the EXIF data says.
  void SetExif(absl::string_view exif) { orientation_ = OrientationIn(exif); }
  int orientation() const { return orientation_; }

  absl::StatusOr<Map> Finish() { return grid_.Finish(); }

 private:
  absl::StatusOr<double> MeaningOfIndex(uint8_t index) const;

  std::optional<ShadeRule> is_blocked_;  // One of these two is set.
  Palette* values_ = nullptr;
  GridBuilder grid_;
  std::optional<NumberRows<uint16_t>> samples_;
  int orientation_ = kUpright;
  std::vector<Shade> palette_;
  std::vector<uint8_t> greys_;
  std::vector<uint64_t> words_;
  std::vector<int8_t> by_alpha_and_grey_;  // 1 if blocked, 0 if not, and -1 until it is seen.
};

absl::Status DecodePng(Input& input, PixelSink& sink);
// PBM, PGM and PPM, as text or as bytes.
absl::Status DecodeNetpbm(Input& input, PixelSink& sink);
absl::Status DecodeBmpOrJpeg(Input& input, PixelSink& sink);

// Reads any of those, whatever its name.
absl::StatusOr<Map> ReadImage(Input& input, PixelSink& sink);

// An image that is a map by itself: upright, and with its dark pixels blocked, unless `blocked` or
// `costs` says what its greys mean.
absl::StatusOr<Map> ReadPlainImage(Input input, const ReadOptions& options);

}  // namespace gridreach
