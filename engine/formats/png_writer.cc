#include <png.h>

#include "base/status.h"
#include "gridreach/draw.h"
#include "text/file.h"

namespace gridreach {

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

absl::Status SavePng(const Picture& picture, const std::string& path) {
  GR_ASSIGN(const std::string bytes, EncodePng(picture));
  return WriteFile(path, {{bytes}});
}

}  // namespace gridreach
