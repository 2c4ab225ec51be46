// Caves, by the usual cellular automaton: start from 45% rock, and four times over make each cell
// rock if five or more of the nine around it are. Cells are bits, so a word holds 64 at once.

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "base/status.h"
#include "generate/landscapes.h"
#include "generate/random.h"
#include "map/raster.h"

namespace gridreach {
namespace {

constexpr int kRounds = 4;

// For each of 64 cells, a count from 0 to 3.
struct BitSum {
  uint64_t ones = 0;
  uint64_t twos = 0;
};

BitSum SumOf(uint64_t a, uint64_t b, uint64_t c) { return {a ^ b ^ c, (a & b) | (c & (a ^ b))}; }

// One round of the automaton, as a filter on a stream of rows. Outside the map there is no rock.
class Round {
 public:
  explicit Round(size_t words) { sums_.fill(std::vector<BitSum>(words)); }

  // Takes a row, and replaces it with the outcome for the row before.
  void Step(std::vector<uint64_t>& row) {
    std::ranges::rotate(sums_, sums_.begin() + 1);
    auto& [above, middle, below] = sums_;
    for (size_t i = 0; i < row.size(); ++i) {
      const uint64_t left = row[i] << 1 | (i > 0 ? row[i - 1] >> 63 : 0);
      const uint64_t right = row[i] >> 1 | (i + 1 < row.size() ? row[i + 1] << 63 : 0);
      below[i] = SumOf(left, row[i], right);
    }
    for (size_t i = 0; i < row.size(); ++i) {
      // The count is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
      const BitSum low = SumOf(above[i].ones, middle[i].ones, below[i].ones);
      const BitSum high = SumOf(above[i].twos, middle[i].twos, below[i].twos);
      row[i] = (high.twos & (low.ones | low.twos | high.ones)) | (low.ones & low.twos & high.ones);
    }
  }

 private:
  std::array<std::vector<BitSum>, 3> sums_;  // Of three cells side by side, in the last three rows.
};

// Each bit is set with a chance of 29 in 64, which is 011101 in binary, read from its end.
uint64_t RockBits(Random& random) {
  uint64_t bits = random.Bits();
  bits &= random.Bits();
  for (int i = 0; i < 3; ++i) bits |= random.Bits();
  return bits & random.Bits();
}

void SpreadToBytes(const std::vector<uint64_t>& row, std::vector<uint8_t>& bytes) {
  constexpr uint64_t kInEveryByte = 0x0101'0101'0101'0101;
  constexpr uint64_t kOwnBit = 0x8040'2010'0804'0201;
  for (size_t i = 0; i < 8 * row.size(); ++i) {
    const uint64_t spread = (row[i / 8] >> i % 8 * 8 & 0xff) * kInEveryByte & kOwnBit;
    std::memcpy(&bytes[8 * i], &spread, sizeof spread);
  }
}

}  // namespace

absl::StatusOr<Map> DrawCaves(int32_t width, int32_t height, uint64_t seed) {
  Random random(seed);
  std::vector<uint64_t> row((width + 63) / 64);
  const uint64_t inside_last_word = ~uint64_t{0} >> (64 * row.size() - width);
  std::vector<Round> rounds(kRounds, Round(row.size()));
  std::vector<uint8_t> bytes(64 * row.size());
  RasterBuilder raster;
  for (int32_t newest = 0; newest < height + kRounds; ++newest) {
    for (uint64_t& word : row) word = RockBits(random);
    int32_t y = newest;
    for (Round& round : rounds) {
      row.back() &= inside_last_word;
      if (y < 0 || y >= height) std::ranges::fill(row, 0);
      round.Step(row);
      --y;
    }
    if (y < 0) continue;
    SpreadToBytes(row, bytes);
    if (y == 0) bytes[0] = 0;
    if (y == height - 1) bytes[width - 1] = 0;
    GR_TRY(raster.AddRow(std::span(bytes).first(width)));
  }
  return raster.Finish();
}

}  // namespace gridreach
