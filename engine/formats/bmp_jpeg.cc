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

#include "absl/strings/strip.h"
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

size_t ByteAt(absl::string_view bytes, size_t at) {
  return at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : 0;
}

// Whether none of the Huffman tables from `begin` to `end` has more than 256 codes. stb_image 2.27
// takes that on trust, and writes past its arrays.
bool HuffmanTablesFit(absl::string_view file, size_t begin, size_t end) {
  constexpr size_t kCodeLengths = 16;
  for (size_t table = begin; table < end;) {
    size_t codes = 0;
    for (size_t length = 1; length <= kCodeLengths; ++length) codes += ByteAt(file, table + length);
    if (codes > 256) return false;
    table += 1 + kCodeLengths + codes;
  }
  return true;
}

// Walks a JPEG's segments. It passes on the EXIF data, and cuts off what follows the image, such as
// a phone's video. False if the file is not safe to decode.
bool PrepareJpeg(std::string& file, PixelSink& sink) {
  constexpr size_t kHuffmanTables = 0xC4;
  constexpr size_t kEndOfImage = 0xD9;
  constexpr size_t kApplication1 = 0xE1;
  constexpr absl::string_view kExifMark("Exif\0\0", 6);
  for (size_t at = 0; (at = file.find('\xFF', at)) != std::string::npos;) {
    const size_t marker = ByteAt(file, ++at);
    if (marker == kEndOfImage) file.resize(at + 1);
    const bool has_segment = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
    if (!has_segment) continue;
    const size_t begin = at + 3;
    const size_t end = at + 1 + (ByteAt(file, at + 1) << 8 | ByteAt(file, at + 2));
    if (marker == kHuffmanTables && !HuffmanTablesFit(file, begin, end)) return false;
    absl::string_view segment = absl::ClippedSubstr(file, begin, end - begin);
    if (marker == kApplication1 && absl::ConsumePrefix(&segment, kExifMark)) sink.SetExif(segment);
    at = end;
  }
  return true;
}

// A BMP in full colour may carry a palette as a hint, or a gap, before its pixels. stb_image 2.27
// refuses those, so they are cut out.
void PrepareBmp(std::string& file) {
  constexpr size_t kPixelsField = 10;
  constexpr size_t kFileHeader = 14;
  const auto field = [&](size_t at, size_t size) {
    size_t value = 0;
    while (size-- > 0) value = value << 8 | ByteAt(file, at + size);
    return value;
  };
  const size_t header = field(kFileHeader, 4);
  const size_t depth = field(header == 12 ? 24 : 28, 2);
  const bool masks_follow = header == 40 && field(30, 4) == 3;
  const size_t end = kFileHeader + header + (masks_follow ? 12 : 0);
  const size_t pixels = field(kPixelsField, 4);
  if (depth < 16 || header > 124 || pixels <= end || pixels > file.size()) return;
  file.erase(end, pixels - end);
  file.replace(kPixelsField, 4, {static_cast<char>(end), 0, 0, 0});
}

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
  if (is_bmp) PrepareBmp(file);
  if (!is_bmp && !PrepareJpeg(file, sink)) return unreadable();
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
