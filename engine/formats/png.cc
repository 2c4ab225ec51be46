// Reading PNG images.

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <memory>

#include "base/progress.h"
#include "base/status.h"
#include "formats/image.h"
#include "gridreach/limits.h"

namespace gridreach {
namespace {

// One run of libpng over `head`, and then over `rest` if there is one. It gives 8 bits a channel.
class Decoder {
 public:
  Decoder(absl::string_view head, Input* rest)
      : head_(head),
        rest_(rest),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, OnWarning)),
        info_(png_create_info_struct(png_)) {}
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  absl::Status Start() {
    if (info_ == nullptr) return OverLimit("out of memory");
    GR_TRY(Guard([this] {
      png_set_read_fn(png_, this, OnRead);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but tRNS.
      png_read_info(png_, info_);
    }));
    GR_TRY(PixelSink::CheckSize(width(), height()));
    GR_TRY(Guard([this] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_read_update_info(png_, info_);
    }));
    row_.resize(png_get_rowbytes(png_, info_));
    return absl::OkStatus();
  }

  absl::Status NextRow() {
    return Guard([this] { png_read_row(png_, row_.data(), nullptr); });
  }
  absl::Status Finish() {
    return Guard([this] { png_read_end(png_, nullptr); });
  }

  uint32_t width() const { return png_get_image_width(png_, info_); }
  uint32_t height() const { return png_get_image_height(png_, info_); }
  size_t channels() const { return png_get_channels(png_, info_); }
  const std::vector<uint8_t>& row() const { return row_; }

 private:
  // libpng reports errors by longjmp, so no frame between here and there may own a C++ object.
  template <typename Call>
  absl::Status Guard(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) return status_;  // NOLINT(cert-err52-cpp)
    call();
    return absl::OkStatus();
  }

  bool Fill(std::span<char> out) {
    const size_t copied = head_.copy(out.data(), out.size());
    head_.remove_prefix(copied);
    if (copied == out.size()) return true;
    if (rest_ == nullptr) return false;
    const absl::StatusOr<size_t> count = rest_->Read(out.subspan(copied));
    status_.Update(count.status());
    return count.value_or(0) == out.size() - copied;
  }

  static void OnRead(png_structp png, png_bytep out, size_t size) {
    auto* self = static_cast<Decoder*>(png_get_io_ptr(png));
    if (!self->Fill({reinterpret_cast<char*>(out), size})) png_error(png, "it is cut short");
  }
  static void OnError(png_structp png, png_const_charp message) {
    static_cast<Decoder*>(png_get_error_ptr(png))
        ->status_.Update(Invalid("the PNG is damaged: ", message));
    png_longjmp(png, 1);
  }
  static void OnWarning(png_structp, png_const_charp) {}

  absl::string_view head_;
  Input* rest_;
  absl::Status status_;
  png_structp png_;
  png_infop info_;
  std::vector<uint8_t> row_;
};

// An interlaced image is seven smaller ones, one after another, and each row draws on several. One
// decoder for each, all advancing together, gives whole rows without ever holding the image.
absl::Status DecodeInterlaced(absl::string_view file, PixelSink& sink) {
  std::array<std::unique_ptr<Decoder>, PNG_INTERLACE_ADAM7_PASSES> passes;
  int64_t rows_before = 0;
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    auto decoder = std::make_unique<Decoder>(file, nullptr);
    GR_TRY(decoder->Start());
    const uint32_t rows = PNG_PASS_ROWS(decoder->height(), pass);
    if (rows == 0 || PNG_PASS_COLS(decoder->width(), pass) == 0) continue;
    for (int64_t i = 0; i < rows_before; ++i) {
      GR_TRY(Checkpoint("read", 0));
      GR_TRY(decoder->NextRow());
    }
    rows_before += rows;
    passes[pass] = std::move(decoder);
  }

  const Decoder& first = *passes[0];
  const size_t channels = first.channels();
  std::vector<uint8_t> row(first.width() * channels);
  Decoder* last = nullptr;
  for (uint32_t y = 0; y < first.height(); ++y) {
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      if (passes[pass] == nullptr) continue;
      last = passes[pass].get();
      if (PNG_ROW_IN_INTERLACE_PASS(y, pass) == 0) continue;
      GR_TRY(last->NextRow());
      const uint8_t* from = last->row().data();
      const size_t stride = channels << PNG_PASS_COL_SHIFT(pass);
      for (size_t at = PNG_PASS_START_COL(pass) * channels; at < row.size(); at += stride) {
        for (size_t channel = 0; channel < channels; ++channel) row[at + channel] = *from++;
      }
    }
    GR_TRY(sink.AddRow(row, channels));
  }
  return last == nullptr ? absl::OkStatus() : last->Finish();
}

}  // namespace

absl::Status DecodePng(std::string head, Input& input, PixelSink& sink) {
  constexpr size_t kInterlaceByte = 28;  // In IHDR, which must come first.
  if (head.size() <= kInterlaceByte || head.substr(12, 4) != "IHDR") {
    return Invalid("the PNG is damaged: it has no header");
  }
  if (head[kInterlaceByte] != PNG_INTERLACE_NONE) {
    GR_TRY(input.ReadRest(head, kMaxWholeFileBytes));
    return DecodeInterlaced(head, sink);
  }
  Decoder decoder(head, &input);
  GR_TRY(decoder.Start());
  for (uint32_t y = 0; y < decoder.height(); ++y) {
    GR_TRY(decoder.NextRow());
    GR_TRY(sink.AddRow(decoder.row(), decoder.channels()));
  }
  return decoder.Finish();
}

}  // namespace gridreach
