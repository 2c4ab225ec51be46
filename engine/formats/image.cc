#include "formats/image.h"

#include "absl/strings/match.h"
#include "base/status.h"
#include "gridreach/limits.h"

namespace gridreach {

PixelSink::PixelSink(absl::FunctionRef<bool(int, int)> is_blocked) : blocked_(1 << 16) {
  for (int i = 0; i < std::ssize(blocked_); ++i) blocked_[i] = is_blocked(i % 256, i / 256) ? 1 : 0;
}

absl::Status PixelSink::CheckSize(int64_t width, int64_t height) {
  if (width < 1 || height < 1) return Invalid("the image has no pixels");
  if (std::max(width, height) > kMaxImageSide || width * height > kMaxImagePixels) {
    return OverLimit("an image of ", width, "x", height, " is past the limit of ", kMaxImageSide,
                     " pixels a side and ", kMaxImagePixels, " in all");
  }
  return absl::OkStatus();
}

absl::Status PixelSink::AddRow(std::span<const uint8_t> pixels, size_t channels) {
  row_.resize(pixels.size() / channels);
  uint8_t* out = row_.data();
  if (channels == 1) {
    const uint8_t* opaque = &blocked_[size_t{255} * 256];
    for (const uint8_t grey : pixels) *out++ = opaque[grey];
  } else {
    const uint8_t* blocked = blocked_.data();
    for (const uint8_t* p = pixels.data(); p != pixels.data() + pixels.size(); p += channels) {
      const int grey = channels == 2 ? p[0] : (299 * p[0] + 587 * p[1] + 114 * p[2] + 500) / 1000;
      *out++ = blocked[(channels == 3 ? 255 : p[channels - 1]) * 256 + grey];
    }
  }
  return raster_.AddRow(row_);
}

bool IsDark(int grey, int alpha) { return 2 * (grey * alpha + 255 * (255 - alpha)) < 255 * 255; }

absl::StatusOr<Map> ReadImage(const std::string& path, absl::FunctionRef<bool(int, int)> is_blocked,
                              bool bottom_up) {
  GR_ASSIGN(Input input, Input::Open(path));
  std::string head(64, '\0');
  GR_ASSIGN(const size_t count, input.Read(head));
  head.resize(count);
  PixelSink sink(is_blocked);
  if (absl::StartsWith(head, "\x89PNG")) {
    GR_TRY(At(input.name(), DecodePng(std::move(head), input, sink)));
  } else if (absl::StartsWith(head, "P2") || absl::StartsWith(head, "P5")) {
    GR_TRY(At(input.name(), DecodePgm(std::move(head), input, sink)));
  } else {
    return Invalid(input.name(), ": this is neither a PNG nor a PGM (P2 or P5); convert it to one");
  }
  return sink.raster().Finish(bottom_up);
}

}  // namespace gridreach
