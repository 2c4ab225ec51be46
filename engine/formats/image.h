// Images, read row by row.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "formats/grid_builder.h"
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

// Darker than mid-grey, when laid on white.
bool IsDark(Shade shade);

// It is asked only about shades that the image has.
using ShadeRule = absl::FunctionRef<bool(Shade)>;

// Takes a decoder's rows, and makes obstacles of their pixels.
class PixelSink {
 public:
  PixelSink(ShadeRule is_blocked, GridBuilder::Order order);

  // Refuses an image that is past the limits, before anything is allocated for it.
  absl::Status Expect(int64_t width, int64_t height) { return grid_.Expect(width, height); }

  // What the numbers of the next two calls stand for. Without it, they are opaque greys.
  void SetPalette(std::vector<Shade> palette) { palette_ = std::move(palette); }
  absl::Status AddIndexes(std::span<const uint8_t> indexes);
  // Eight pixels a byte, with the leftmost in the highest bit.
  absl::Status AddBits(std::span<const uint8_t> bits, int64_t width);

  // One byte a channel: grey; grey and alpha; red, green and blue; or those and alpha.
  absl::Status AddPixels(std::span<const uint8_t> pixels, size_t channels);

  absl::StatusOr<Map> Finish() { return grid_.Finish(); }

 private:
  absl::StatusOr<double> MeaningOfIndex(uint8_t index) const;

  ShadeRule is_blocked_;
  GridBuilder grid_;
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
absl::StatusOr<Map> ReadImage(const std::string& path, ShadeRule is_blocked,
                              GridBuilder::Order order);

}  // namespace gridreach
