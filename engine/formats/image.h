// Images, read row by row.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gridreach/map.h"
#include "map/raster.h"
#include "text/file.h"

namespace gridreach {

// Takes a decoder's rows, and makes obstacles of their pixels.
class PixelSink {
 public:
  explicit PixelSink(absl::FunctionRef<bool(int grey, int alpha)> is_blocked);

  // Refuses an image that is past the limits, before anything is allocated for it.
  static absl::Status CheckSize(int64_t width, int64_t height);

  // One byte a channel: grey; grey and alpha; red, green and blue; or those and alpha.
  absl::Status AddRow(std::span<const uint8_t> pixels, size_t channels);

  RasterBuilder& raster() { return raster_; }

 private:
  std::vector<uint8_t> blocked_;  // By alpha, then grey.
  std::vector<uint8_t> row_;
  RasterBuilder raster_;
};

// `head` is the start of the file, which has been read already.
absl::Status DecodePng(std::string head, Input& input, PixelSink& sink);
absl::Status DecodePgm(std::string head, Input& input, PixelSink& sink);

// Reads a PNG or a PGM, whatever its name.
absl::StatusOr<Map> ReadImage(const std::string& path,
                              absl::FunctionRef<bool(int grey, int alpha)> is_blocked,
                              bool bottom_up);

// Darker than mid-grey, when laid on white.
bool IsDark(int grey, int alpha);

}  // namespace gridreach
