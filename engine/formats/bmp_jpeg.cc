// BMP and JPEG images, by stb_image, which decodes them whole.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition)  // Damaged files can fail some of its assertions.
// A damaged file can leave parts of its buffers unwritten.
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang_analyzer__  // It is not ours to check.
#include <stb/stb_image.h>
#else
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_STATIC
#include <stb/stb_image.h>
#endif

#include "base/progress.h"
#include "base/status.h"
#include "formats/image.h"
#include "gridreach/limits.h"

namespace gridreach {
namespace {

// Feeds stb_image, which by itself would read zeros past the end of a file and call that an image.
struct StbSource {
  absl::string_view rest;
  bool cut_short = false;
  absl::Status cancelled;
  int64_t reads = 0;

  static int Read(void* user, char* out, int size) {
    auto& self = *static_cast<StbSource*>(user);
    if (++self.reads % 256 == 0) self.cancelled.Update(Checkpoint("read", 0));
    if (!self.cancelled.ok()) self.rest = {};
    const size_t count = self.rest.copy(out, size);
    self.rest.remove_prefix(count);
    self.cut_short |= count == 0 && size > 0;
    return static_cast<int>(count);
  }
  static void Skip(void* user, int count) {
    absl::string_view& rest = static_cast<StbSource*>(user)->rest;
    rest.remove_prefix(std::min<size_t>(std::max(count, 0), rest.size()));
  }
  static int AtEnd(void* user) { return static_cast<StbSource*>(user)->rest.empty() ? 1 : 0; }
};

}  // namespace

absl::Status DecodeBmpOrJpeg(Input& input, PixelSink& sink) {
  std::string file;
  GR_TRY(input.ReadRest(file, kMaxWholeFileBytes));
  const bool is_bmp = file[0] == 'B';
  const char* const name = is_bmp ? "the BMP" : "the JPEG";
  const auto unreadable = [&] {
    return Invalid(name, " is damaged, or of a kind that cannot be read, such as ",
                   is_bmp ? "a compressed one" : "a 12-bit or lossless one", "; convert it to PNG");
  };
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(BytesOf(file).data(), static_cast<int>(file.size()), &width, &height,
                            &channels) == 0) {
    return unreadable();
  }
  const int64_t rows = std::abs(int64_t{height});  // A BMP that runs from the top has a minus sign.
  GR_TRY(sink.Expect(width, rows));
  if (width * rows > kMaxWholeCells) {
    return OverLimit(name, " is ", width, "x", rows, ", past the limit of ", kMaxWholeCells,
                     " pixels; convert it to PNG");
  }
  // A BMP needs a bit for each pixel, and a JPEG one for each block of 8 by 8.
  if (width * rows / (is_bmp ? 8 : 8 * 64) > std::ssize(file))
    return Invalid(name, " is cut short");

  StbSource source = {.rest = file};
  const stbi_io_callbacks callbacks = {StbSource::Read, StbSource::Skip, StbSource::AtEnd};
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 0),
      stbi_image_free);
  GR_TRY(source.cancelled);
  if (source.cut_short) return Invalid(name, " is cut short");
  if (pixels == nullptr) {
    const bool no_memory = std::strcmp(stbi_failure_reason(), "Out of memory") == 0;
    return no_memory ? OverLimit("out of memory") : unreadable();
  }
  const size_t row_size = size_t{1} * width * channels;
  for (int y = 0; y < height; ++y) {
    GR_TRY(sink.AddPixels({pixels.get() + y * row_size, row_size}, channels));
  }
  return absl::OkStatus();
}

}  // namespace gridreach
