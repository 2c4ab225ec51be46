#include "formats/image.h"

#include <bit>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/status.h"

namespace gridreach {
namespace {

uint64_t ReverseBitsOfEachByte(uint64_t word) {
  const auto swap = [&word](uint64_t low_halves, int half) {
    word = (word & low_halves) << half | (word >> half & low_halves);
  };
  swap(0x5555'5555'5555'5555, 1);
  swap(0x3333'3333'3333'3333, 2);
  swap(0x0f0f'0f0f'0f0f'0f0f, 4);
  return word;
}

// Returns whether every pixel is opaque.
template <size_t kChannels>
bool ToGreys(const uint8_t* pixels, std::span<uint8_t> greys) {
  uint8_t alphas = 255;
  for (uint8_t& grey : greys) {
    grey =
        kChannels == 2 ? pixels[0] : GreyOf(pixels[0], pixels[1], pixels[kChannels == 2 ? 0 : 2]);
    if (kChannels != 3) alphas &= pixels[kChannels - 1];
    pixels += kChannels;
  }
  return alphas == 255;
}

absl::StatusOr<Map> DecodeImage(Input& input, PixelSink& sink) {
  GR_ASSIGN(const absl::string_view start, input.Peek(16));
  if (absl::StartsWith(start, "\x89PNG")) {
    GR_TRY(DecodePng(input, sink));
  } else if (start.size() > 1 && start[0] == 'P' && start[1] >= '1' && start[1] <= '6') {
    GR_TRY(DecodeNetpbm(input, sink));
  } else if (absl::StartsWith(start, "BM") || absl::StartsWith(start, "\xFF\xD8")) {
    GR_TRY(DecodeBmpOrJpeg(input, sink));
  } else {
    return Invalid(DescribeBinary(start).value_or(
        "this is no PNG, BMP, JPEG, PBM, PGM or PPM image; convert it to one"));
  }
  return sink.Finish();
}

uint8_t GreyOnWhite(Shade shade) {
  return (shade.grey * shade.alpha + 255 * (255 - shade.alpha) + 127) / 255;
}

absl::StatusOr<Map> ReadGreysAsValues(Input& input, const ReadOptions& options) {
  GR_ASSIGN(Palette palette, At(input.name(), Palette::Make(options, {.needs_blocked = true})));
  PixelSink sink(palette);
  GR_ASSIGN(Map map, ReadImage(input, sink));
  GR_TRY(At(input.name(), palette.Finish()));
  if (map.legend().has_terrain() && sink.orientation() != kUpright) {
    return Invalid(input.name(),
                   ": an image of costs cannot have an EXIF orientation; save it upright");
  }
  return TurnedUpright(std::move(map), sink.orientation());
}

}  // namespace

std::string ListGreys(const std::set<int>& greys) {
  constexpr size_t kMostListed = 12;
  if (greys.size() <= kMostListed) return absl::StrJoin(greys, ", ");
  return absl::StrCat(*greys.begin(), " to ", *greys.rbegin());
}

PixelSink::PixelSink(ShadeRule is_blocked, GridBuilder::Order order)
    : is_blocked_(is_blocked), grid_(/*has_costs=*/false, order) {}

PixelSink::PixelSink(Palette& values)
    : values_(&values), grid_(values.has_costs()), samples_(std::in_place, values, grid_) {}

absl::Status PixelSink::AddSamples(std::span<const uint16_t> samples) {
  GR_TRY(samples_->Add(samples));
  return grid_.EndRow();
}

absl::StatusOr<double> PixelSink::MeaningOfIndex(uint8_t index) const {
  if (!palette_.empty() && index >= palette_.size()) {
    return Invalid("a pixel in row ", grid_.rows() + 1, " is ", index,
                   ", but the palette or the maxval ends at ", palette_.size() - 1);
  }
  const Shade shade = palette_.empty() ? Shade{index} : palette_[index];
  if (values_ != nullptr) return values_->OfNumber(GreyOnWhite(shade));
  return (*is_blocked_)(shade) ? kWall : 1;
}

absl::Status PixelSink::AddIndexes(std::span<const uint8_t> indexes) {
  GR_TRY(grid_.AddBytes(indexes, [this](uint8_t index) { return MeaningOfIndex(index); }));
  return grid_.EndRow();
}

absl::Status PixelSink::AddBits(std::span<const uint8_t> bits, int64_t width) {
  if (values_ != nullptr && values_->has_costs()) {
    greys_.resize(width);
    for (int64_t x = 0; x < width; ++x) greys_[x] = bits[x / 8] >> (7 - x % 8) & 1;
    return AddIndexes(greys_);
  }
  static_assert(std::endian::native == std::endian::little);
  words_.resize((width + 63) / 64);
  std::memcpy(words_.data(), bits.data(), bits.size());
  for (uint64_t& word : words_) word = ReverseBitsOfEachByte(word);

  // Which of the two indexes the row has, and which of those are walls.
  const uint64_t inside_last = ~uint64_t{0} >> (64 * words_.size() - width);
  std::array<uint64_t, 2> found = {~words_.back() & inside_last, words_.back() & inside_last};
  for (const uint64_t word : std::span(words_).first(words_.size() - 1)) {
    found[0] |= ~word;
    found[1] |= word;
  }
  std::array<uint64_t, 2> walls = {};
  for (const uint8_t index : {0, 1}) {
    if (found[index] == 0) continue;
    GR_ASSIGN(const double meaning, MeaningOfIndex(index));
    if (meaning == kWall) walls[index] = ~uint64_t{0};
  }
  for (uint64_t& word : words_) word = (~word & walls[0]) | (word & walls[1]);
  return grid_.AddBitRow(words_, width);
}

absl::Status PixelSink::AddPixels(std::span<const uint8_t> pixels, size_t channels) {
  if (channels == 1) return AddIndexes(pixels);
  greys_.resize(pixels.size() / channels);
  const auto to_greys = channels == 2 ? ToGreys<2> : channels == 3 ? ToGreys<3> : ToGreys<4>;
  if (to_greys(pixels.data(), greys_)) return AddIndexes(greys_);
  if (values_ != nullptr) {
    for (size_t x = 0; x < greys_.size(); ++x) {
      greys_[x] = GreyOnWhite({greys_[x], pixels[(x + 1) * channels - 1]});
    }
    return AddIndexes(greys_);
  }
  by_alpha_and_grey_.resize(size_t{256} * 256, -1);
  for (size_t x = 0; x < greys_.size(); ++x) {
    const Shade shade = {greys_[x], pixels[(x + 1) * channels - 1]};
    int8_t& blocked = by_alpha_and_grey_[shade.alpha * 256 + shade.grey];
    if (blocked < 0) blocked = (*is_blocked_)(shade) ? 1 : 0;
    greys_[x] = blocked;
  }
  return grid_.AddMaskRow(greys_);
}

absl::StatusOr<Map> ReadImage(Input& input, PixelSink& sink) {
  return input.Blame(DecodeImage(input, sink));
}

absl::StatusOr<Map> ReadPlainImage(Input input, const ReadOptions& options) {
  if (NamesValues(options)) return ReadGreysAsValues(input, options);
  constexpr int kMidGrey = 128;
  std::set<int> greys;
  const auto is_blocked = [&](Shade shade) {
    const int on_white = GreyOnWhite(shade);
    greys.insert(on_white);
    return (on_white < kMidGrey) != options.invert;
  };
  PixelSink sink(is_blocked, GridBuilder::Order::kByRows);
  GR_ASSIGN(Map map, ReadImage(input, sink));
  const bool has_dark = *greys.begin() < kMidGrey;
  const bool has_light = *greys.rbegin() >= kMidGrey;
  if (greys.size() > 1 && has_dark != has_light) {
    return Invalid(input.name(), ": the image has the greys ", ListGreys(greys),
                   " of 255, and all ", "count as ", has_dark ? "black" : "white",
                   "; make its obstacles darker than ", kMidGrey,
                   " and the rest lighter, or say which are obstacles with `blocked`");
  }
  return TurnedUpright(std::move(map), sink.orientation());
}

}  // namespace gridreach
