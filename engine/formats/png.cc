// Reading PNG images.

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <memory>

#include "absl/strings/match.h"
#include "base/progress.h"
#include "base/status.h"
#include "formats/image.h"
#include "gridreach/limits.h"

namespace gridreach {
namespace {

// One run of libpng over `head`, and then over `rest` if there is one.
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

  absl::Status ReadHeader() {
    if (info_ == nullptr) return OverLimit("out of memory");
    return Guard([this] {
      png_set_read_fn(png_, this, OnRead);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but tRNS.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT, BytesOf("eXIf").data(), 1);
      png_read_info(png_, info_);
    });
  }

  // What the numbers in the rows stand for, or nothing if rows hold channels. Ask before Start.
  std::vector<Shade> Shades() const {
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_color_16p transparent = nullptr;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, &transparent);
    std::vector<Shade> shades;
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE) {
      png_colorp colours = nullptr;
      int count = 0;
      png_get_PLTE(png_, info_, &colours, &count);
      for (int i = 0; i < count; ++i) {
        shades.push_back({GreyOf(colours[i].red, colours[i].green, colours[i].blue),
                          i < alpha_count ? alphas[i] : uint8_t{255}});
      }
    } else if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_GRAY && depth() <= 8) {
      const int white = (1 << depth()) - 1;
      for (int i = 0; i <= white; ++i) shades.push_back({static_cast<uint8_t>(i * 255 / white)});
      if (transparent != nullptr) shades[transparent->gray & white].alpha = 0;
    }
    return shades;
  }

  // Rows will have 8 bits a channel or an index. With `keep_bits`, they stay as they are.
  absl::Status Start(bool keep_bits) {
    const bool indexed = !Shades().empty();
    GR_TRY(Guard([&] {
      if (!indexed) png_set_expand(png_);
      if (!keep_bits) png_set_packing(png_);
      png_read_update_info(png_, info_);
    }));
    row_.resize(png_get_rowbytes(png_, info_));
    return absl::OkStatus();
  }

  absl::Status NextRow() {
    return Guard([this] { png_read_row(png_, row_.data(), nullptr); });
  }

  // Gives the sink a whole row that is laid out as this decoder's are.
  absl::Status Send(std::span<const uint8_t> row, PixelSink& sink) {
    if (depth() == 1) return sink.AddBits(row, width());
    if (depth() != 16) return sink.AddPixels(row, channels());
    samples_.resize(row.size() / 2);
    for (size_t i = 0; i < samples_.size(); ++i) samples_[i] = row[2 * i] << 8 | row[2 * i + 1];
    if (sink.wants_samples()) {
      if (channels() == 1) return sink.AddSamples(samples_);
      return Invalid("`blocked` and `costs` need a 16-bit PNG to be plain grey, with no colour or ",
                     "transparency; save it so, or pick a band with `format=raster` and `layer`");
    }
    bytes_.resize(samples_.size());
    for (size_t i = 0; i < samples_.size(); ++i) bytes_[i] = ToByte(samples_[i], UINT16_MAX);
    return sink.AddPixels(bytes_, channels());
  }

  absl::Status Finish(PixelSink& sink) {
    GR_TRY(Guard([this] { png_read_end(png_, info_); }));
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png_, info_, &size, &exif);
    sink.SetExif({reinterpret_cast<const char*>(exif), size});
    return absl::OkStatus();
  }

  uint32_t width() const { return png_get_image_width(png_, info_); }
  uint32_t height() const { return png_get_image_height(png_, info_); }
  int depth() const { return png_get_bit_depth(png_, info_); }
  size_t channels() const { return png_get_channels(png_, info_); }
  std::span<const uint8_t> row() const { return row_; }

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
  // libpng only warns when it drops transparency or pixels.
  static void OnWarning(png_structp png, png_const_charp message) {
    const bool drops_alpha =
        absl::StrContains(message, "tRNS") && !absl::StrContains(message, "with alpha channel");
    if (drops_alpha || absl::StrContains(message, "Too much image data")) OnError(png, message);
  }

  absl::string_view head_;
  Input* rest_;
  absl::Status status_;
  png_structp png_;
  png_infop info_;
  std::vector<uint8_t> row_;
  std::vector<uint16_t> samples_;
  std::vector<uint8_t> bytes_;
};

// An interlaced image is seven smaller ones, one after another, and each row draws on several. One
// decoder for each, all advancing together, gives whole rows without ever holding the image.
absl::Status DecodeInterlaced(absl::string_view file, PixelSink& sink) {
  std::array<std::unique_ptr<Decoder>, PNG_INTERLACE_ADAM7_PASSES> passes;
  int64_t rows_before = 0;
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    auto decoder = std::make_unique<Decoder>(file, nullptr);
    GR_TRY(decoder->ReadHeader());
    if (pass == 0) {
      GR_TRY(sink.Expect(decoder->width(), decoder->height()));
      sink.SetPalette(decoder->Shades());
    }
    GR_TRY(decoder->Start(/*keep_bits=*/false));
    const uint32_t rows = PNG_PASS_ROWS(decoder->height(), pass);
    if (rows == 0 || PNG_PASS_COLS(decoder->width(), pass) == 0) continue;
    for (int64_t i = 0; i < rows_before; ++i) {
      GR_TRY(Checkpoint("read", 0));
      GR_TRY(decoder->NextRow());
    }
    rows_before += rows;
    passes[pass] = std::move(decoder);
  }

  Decoder& first = *passes[0];
  const size_t pixel_size = first.channels() * first.depth() / 8;
  std::vector<uint8_t> row(first.width() * pixel_size);
  Decoder* last = nullptr;
  for (uint32_t y = 0; y < first.height(); ++y) {
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      if (passes[pass] == nullptr) continue;
      last = passes[pass].get();
      if (PNG_ROW_IN_INTERLACE_PASS(y, pass) == 0) continue;
      GR_TRY(last->NextRow());
      const uint8_t* from = last->row().data();
      const size_t stride = pixel_size << PNG_PASS_COL_SHIFT(pass);
      for (size_t at = PNG_PASS_START_COL(pass) * pixel_size; at < row.size(); at += stride) {
        for (size_t byte = 0; byte < pixel_size; ++byte) row[at + byte] = *from++;
      }
    }
    GR_TRY(first.Send(row, sink));
  }
  return last == nullptr ? absl::OkStatus() : last->Finish(sink);
}

}  // namespace

absl::Status DecodePng(Input& input, PixelSink& sink) {
  constexpr size_t kInterlaceByte = 28;  // In IHDR, which must come first.
  GR_ASSIGN(const absl::string_view start, input.Peek(kInterlaceByte + 1));
  if (start.size() <= kInterlaceByte || start.substr(12, 4) != "IHDR") {
    return Invalid("the PNG is damaged: it has no header");
  }
  if (start[kInterlaceByte] != PNG_INTERLACE_NONE) {
    std::string file;
    GR_TRY(input.ReadRest(file, kMaxWholeFileBytes));
    return DecodeInterlaced(file, sink);
  }
  Decoder decoder("", &input);
  GR_TRY(decoder.ReadHeader());
  GR_TRY(sink.Expect(decoder.width(), decoder.height()));
  sink.SetPalette(decoder.Shades());
  GR_TRY(decoder.Start(/*keep_bits=*/decoder.depth() == 1));
  for (uint32_t y = 0; y < decoder.height(); ++y) {
    GR_TRY(decoder.NextRow());
    GR_TRY(decoder.Send(decoder.row(), sink));
  }
  return decoder.Finish(sink);
}

}  // namespace gridreach
