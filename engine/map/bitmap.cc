#include "map/bitmap.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/size.h"
#include "base/status.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace gridreach {
namespace {

// Bit i is set if bytes[i] is 0.
uint64_t ZerosAmong64(const uint8_t* bytes) {
  uint64_t word = 0;
#ifdef __SSE2__
  for (size_t i = 0; i < 64; i += 16) {
    const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + i));
    const int zeros = _mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_setzero_si128()));
    word |= static_cast<uint64_t>(zeros) << i;
  }
#else
  for (size_t i = 0; i < 64; ++i) word |= uint64_t{bytes[i] == 0} << i;
#endif
  return word;
}

}  // namespace

void PackZeros(std::span<const uint8_t> bytes, uint64_t* words) {
  const size_t whole = bytes.size() / 64;
  for (size_t i = 0; i < whole; ++i) words[i] = ZerosAmong64(&bytes[64 * i]);
  std::array<uint8_t, 64> rest;
  rest.fill(1);
  std::ranges::copy(bytes.subspan(64 * whole), rest.begin());
  words[whole] = ZerosAmong64(rest.data());
}

void InvertRow(std::span<uint64_t> row, int64_t width) {
  assert(row.size() == WordsInRow(width));
  for (uint64_t& word : row) word = ~word;
  row.back() &= ~BitsFrom(width);
}

Edges RunsOfBits(std::span<const uint64_t> row, size_t first, size_t last, int32_t x,
                 Buffer<int32_t>& scratch) {
  assert(first <= last && last / 64 < row.size());
  return WithBestInstructions([=, &scratch] {
    constexpr size_t kAtOnce = 4;  // Writing a few too many saves mispredicted branches.
    size_t count = 0;
    uint64_t carry = 0;
    for (size_t i = first / 64; i <= last / 64; ++i) {
      uint64_t word = row[i];
      if (i == first / 64) word &= BitsFrom(first);
      if (i == last / 64) word &= BitsUpTo(last);
      uint64_t changes = word ^ (word << 1 | carry);
      carry = word >> 63;
      if (changes == 0) continue;
      int32_t* out = GrowTo(scratch, count + 64 + kAtOnce) + count;
      count += std::popcount(changes);
      const int32_t column = x + static_cast<int32_t>(64 * i);
      while (changes != 0) {
        for (size_t k = 0; k < kAtOnce; ++k, changes &= changes - 1) {
          *out++ = column + std::countr_zero(changes);
        }
      }
    }
    if (carry != 0) scratch[count++] = x + static_cast<int32_t>(last) + 1;
    return Edges(scratch.data(), count);
  });
}

// Where two runs start together, adding 1 to the bits that they share carries to the first bit that
// they do not. The runs are equal if neither goes on there.
int64_t CountNewRuns(std::span<const uint64_t> above, std::span<const uint64_t> row) {
  assert(above.size() == row.size());
  return WithBestInstructions([=] {
    int64_t count = 0;
    uint64_t left_of_a = 0;
    uint64_t left_of_b = 0;
    uint64_t carry = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      const uint64_t a = above[i];
      const uint64_t b = row[i];
      const uint64_t starts = b & ~(b << 1 | left_of_b);
      const uint64_t together = starts & a & ~(a << 1 | left_of_a);
      // A carry comes only into a run that is under way, so bit 0 of `together` is clear.
      const uint64_t sum = (a & b) + (together | carry);
      carry = sum < (a & b) ? 1 : 0;
      count += std::popcount(starts) - std::popcount(sum & ~(a | b));
      left_of_a = a >> 63;
      left_of_b = b >> 63;
    }
    return count;
  });
}

absl::StatusOr<Bitmap> Bitmap::OfMask(const Rect& bounds, std::span<const uint8_t> blocked) {
  assert(std::ssize(blocked) == bounds.area());
  constexpr size_t kCellsPerSlice = size_t{1} << 24;
  const size_t width = bounds.width();
  Buffer<uint64_t> words(ToSize(WordsFor(bounds)));
  GR_TRY(ParallelFor("read", bounds.height(), kCellsPerSlice / width + 1, 1, [&](Slice rows) {
    for (size_t y = rows.begin; y < rows.end; ++y) {
      PackZeros(blocked.subspan(y * width, width), &words[y * WordsInRow(bounds.width())]);
    }
    return absl::OkStatus();
  }));
  return Bitmap{bounds, Array(std::move(words))};
}

int32_t Bitmap::LastRowLike(int32_t y, int32_t last, int32_t x1, int32_t x2) const {
  const auto first_word = static_cast<size_t>(x1 - bounds.x1) / 64;
  const size_t count = static_cast<size_t>(x2 - bounds.x1) / 64 - first_word + 1;
  const auto words_of = [&](int32_t row) { return Row(row).subspan(first_word, count); };
  while (y < last && std::ranges::equal(words_of(y), words_of(y + 1))) ++y;
  return y;
}

Edges Bitmap::FreeRuns(int32_t y, int32_t x1, int32_t x2, Buffer<int32_t>& scratch) const {
  assert(bounds.Contains(Rect{x1, y, x2, y}));
  return RunsOfBits(Row(y), x1 - bounds.x1, x2 - bounds.x1, bounds.x1, scratch);
}

std::vector<Rect> Bitmap::Outline(const Rect& window) const {
  std::vector<Rect> rects;
  RunStacker stacker(rects);
  Buffer<int32_t> free;
  Buffer<int32_t> blocked;
  for (int32_t y = window.y1; y <= window.y2; ++y) {
    const Edges runs = FreeRuns(y, window.x1, window.x2, free);
    const int32_t last = LastRowLike(y, window.y2, window.x1, window.x2);
    stacker.AddRows(y, last, GapsBetween(runs, window.x1, window.x2, blocked));
    y = last;
  }
  return rects;
}

int64_t Bitmap::CountOutline() const {
  std::vector<uint64_t> above(stride());
  std::vector<uint64_t> blocked(stride());
  int64_t count = 0;
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    std::ranges::copy(Row(y), blocked.begin());
    InvertRow(blocked, bounds.width());
    count += CountNewRuns(above, blocked);
    above.swap(blocked);
  }
  return count;
}

bool Bitmap::IsValid() const {
  if (std::ssize(words) != WordsFor(bounds)) return false;
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    if ((Row(y).back() & BitsFrom(bounds.width())) != 0) return false;
  }
  return true;
}

BitmapPainter::BitmapPainter(const Rect& bounds)
    : bounds_(bounds),
      stride_(WordsInRow(bounds.width())),
      words_(ToSize(Bitmap::WordsFor(bounds)), ~uint64_t{0}) {
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) Row(y).back() = ~BitsFrom(bounds.width());
}

BitmapPainter::BitmapPainter(const Bitmap& bitmap)
    : bounds_(bitmap.bounds),
      stride_(bitmap.stride()),
      words_(bitmap.words.begin(), bitmap.words.end()) {}

void BitmapPainter::Block(const Rect& rect) {
  assert(!rect.empty() && bounds_.Contains(rect));
  const auto first = static_cast<size_t>(rect.x1 - bounds_.x1);
  const auto last = static_cast<size_t>(rect.x2 - bounds_.x1);
  for (int32_t y = rect.y1; y <= rect.y2; ++y) {
    const std::span<uint64_t> row = Row(y);
    if (first / 64 == last / 64) {
      row[first / 64] &= ~(BitsFrom(first) & BitsUpTo(last));
    } else {
      row[first / 64] &= ~BitsFrom(first);
      std::fill(&row[first / 64 + 1], &row[last / 64], 0);
      row[last / 64] &= ~BitsUpTo(last);
    }
  }
}

}  // namespace gridreach
