#include <png.h>

#include <csetjmp>

#include "base/status.h"
#include "formats/writers.h"
#include "gridreach/draw.h"
#include "text/file.h"

namespace gridreach {
namespace {

// Writes a black and white image, one bit a pixel, row by row.
class MaskEncoder {
 public:
  explicit MaskEncoder(ByteSink sink)
      : sink_(sink),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, OnError, nullptr)),
        info_(png_create_info_struct(png_)) {}
  ~MaskEncoder() { png_destroy_write_struct(&png_, &info_); }
  MaskEncoder(const MaskEncoder&) = delete;
  MaskEncoder& operator=(const MaskEncoder&) = delete;

  absl::Status Encode(const Map& map) {
    if (info_ == nullptr) return OverLimit("out of memory");
    GR_TRY(Guard([&] {
      png_set_write_fn(png_, this, OnWrite, [](png_structp) {});
      png_set_IHDR(png_, info_, map.bounds().width(), map.bounds().height(), 1, PNG_COLOR_TYPE_GRAY,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      png_write_info(png_, info_);
      png_set_packing(png_);
      png_set_invert_mono(png_);
    }));
    GR_TRY(ForEachMaskRow(map, [this](std::span<const uint8_t> row) {
      return Guard([&] { png_write_row(png_, row.data()); });
    }));
    return Guard([this] { png_write_end(png_, nullptr); });
  }

 private:
  // libpng reports errors by longjmp. Given valid input, its only one is a lack of memory.
  template <typename Call>
  absl::Status Guard(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) return OverLimit("out of memory");  // NOLINT(cert-err52-cpp)
    call();
    return status_;
  }

  static void OnError(png_structp png, png_const_charp) { png_longjmp(png, 1); }
  static void OnWrite(png_structp png, png_bytep bytes, size_t size) {
    auto& self = *static_cast<MaskEncoder*>(png_get_io_ptr(png));
    if (self.status_.ok()) self.status_ = self.sink_({reinterpret_cast<const char*>(bytes), size});
  }

  ByteSink sink_;
  absl::Status status_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

absl::Status SendMaskPng(const Map& map, ByteSink sink) { return MaskEncoder(sink).Encode(map); }

absl::StatusOr<std::string> EncodePng(const Picture& picture) {
  static_assert(sizeof(Colour) == 3);
  if (picture.width < 1 || std::ssize(picture.colours) != int64_t{picture.width} * picture.height) {
    return Invalid("the picture's size does not match its pixels");
  }
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = static_cast<uint32_t>(picture.width),
                     .height = static_cast<uint32_t>(picture.height),
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.colours.data(), 0,
                                nullptr) == 0) {
    return absl::InternalError(absl::StrCat("cannot make the PNG: ", image.message));
  }
  bytes.resize(size);
  return bytes;
}

absl::Status SavePng(const Picture& picture, const std::string& path, Files& files) {
  GR_ASSIGN(const std::string bytes, EncodePng(picture));
  return WriteStream(files, path, [&](ByteSink sink) { return sink(bytes); });
}

}  // namespace gridreach
