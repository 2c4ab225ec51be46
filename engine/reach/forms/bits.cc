// The bits form. A run's number is a count that is kept for its word, plus a popcount.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "map/bitmap.h"
#include "reach/forms/form.h"
#include "reach/union_find.h"

namespace gridreach {
namespace {

// The first bit of each run of set bits, counting one that comes in from the word before.
uint64_t Starts(uint64_t word) { return word & ~(word << 1); }

// Numbers the runs of `words`, from `next`. A word's base is the number before that of its first
// run, modulo 2^32. Returns the next number.
uint32_t NumberRuns(std::span<const uint64_t> words, uint32_t next, uint32_t* bases) {
  uint64_t left = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    next -= left & words[i];
    bases[i] = next - 1;
    next += std::popcount(Starts(words[i]));
    left = words[i] >> 63;
  }
  return next;
}

int64_t CountRuns(std::span<const uint64_t> words) {
  int64_t count = 0;
  uint64_t left = 0;
  for (const uint64_t word : words) {
    count += std::popcount(word & ~(word << 1 | left));
    left = word >> 63;
  }
  return count;
}

// Joins the runs of the row at `words` to those of the row above, at the first bit of each door.
template <bool kSqueeze>
void JoinRows(const uint64_t* words, const uint32_t* bases, ptrdiff_t stride,
              UnionFind::Joiner forest) {
  uint64_t above_left = 0;
  uint64_t below_left = 0;
  for (ptrdiff_t i = 0; i < stride; ++i) {
    const uint64_t above = words[i - stride];
    const uint64_t below = words[i];
    // The cells whose left neighbour is free.
    const uint64_t after_above = above << 1 | above_left;
    const uint64_t after_below = below << 1 | below_left;
    above_left = above >> 63;
    below_left = below >> 63;
    uint64_t doors = above & below & ~(after_above & after_below);
    // Where one run starts just after the other has ended.
    if (kSqueeze) doors |= (above ^ below) & (after_above ^ after_below) & (above ^ after_above);
    const uint32_t above_base = bases[i - stride];
    const uint32_t below_base = bases[i];
    for (; doors != 0; doors &= doors - 1) {
      const uint64_t so_far = doors ^ (doors - 1);
      forest.Join(above_base + std::popcount(Starts(above) & so_far),
                  below_base + std::popcount(Starts(below) & so_far));
    }
  }
}

// For each byte, how many of its bits are set up to each of the eight.
constexpr auto kBitsSoFar = [] {
  std::array<std::array<uint8_t, 8>, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit)
      counts[byte][bit] = std::popcount(byte & ((2U << bit) - 1));
  }
  return counts;
}();

// Writes the ids of a word's 64 cells. `labels` are those of its runs.
void PaintWord(uint64_t word, const Label* labels, const int32_t* ids, int32_t* cells) {
  if (word == 0 || ~word == 0) {
    std::fill_n(cells, 64, ids[word == 0 ? kBlocked : labels[0]]);
    return;
  }
  const int runs = std::popcount(Starts(word));
  if (runs == 1) {
    const int32_t blocked = ids[kBlocked];
    const int32_t free = ids[labels[0]];
    const int first = std::countr_zero(word);
    const int end = 64 - std::countl_zero(word);
    for (int i = 0; i < 64; ++i) cells[i] = first <= i && i < end ? free : blocked;
    return;
  }
  // Blocked and free stretches take turns, so a cell's id is at the number of changes up to it.
  std::array<int32_t, 65> stretches;
  stretches[0] = ids[kBlocked];
  for (int run = 0; run < runs; ++run) {
    stretches[2 * run + 1] = ids[labels[run]];
    stretches[2 * run + 2] = stretches[0];
  }
  const uint64_t changes = word ^ word << 1;
  const int32_t* stretch = stretches.data();
  for (int first = 0; first < 64; first += 8) {
    const std::array<uint8_t, 8>& counts = kBitsSoFar[changes >> first & 0xff];
    for (int i = 0; i < 8; ++i) cells[first + i] = stretch[counts[i]];
    stretch += counts[7];
  }
}

class BitsForm : public Form {
 public:
  BitsForm(Bitmap bitmap, Array<uint32_t> bases, Array<Label> labels)
      : bitmap_(std::move(bitmap)), bases_(std::move(bases)), labels_(std::move(labels)) {}

  static std::shared_ptr<const Form> Load(BlockReader& blocks, const IndexData& index) {
    Bitmap bitmap = {index.bounds, blocks.Next<uint64_t>()};
    if (index.solid.bitmap() != nullptr) bitmap = *index.solid.bitmap();
    const Array<Label> labels = blocks.Next<Label>();
    if (!blocks.ok() || !bitmap.IsValid() || !AreLabelsValid(labels, index.region_count))
      return nullptr;
    Buffer<uint32_t> bases(bitmap.words.size());
    const bool fits = WithBestInstructions([&] {
      NumberRuns(bitmap.words, 0, bases.data());
      return CountRuns(bitmap.words) == std::ssize(labels);
    });
    auto form = std::make_shared<BitsForm>(bitmap, Array(std::move(bases)), labels);
    form->owns_bitmap = index.solid.bitmap() == nullptr;
    return fits ? form : nullptr;
  }

  void Save(BlockWriter& blocks) const override {
    blocks.Add(bitmap_.words.first(owns_bitmap ? bitmap_.words.size() : 0));
    blocks.Add(labels_);
  }

  Kind kind() const override { return Kind::kBits; }

  Label Locate(Point p) const override { return bitmap_.IsFree(p) ? labels_[RunAt(p)] : kBlocked; }

  void Locate(std::span<const Point> points, Label* labels) const override {
    // Whether a point is free is too random to predict, so each loads a label all the same.
    static constexpr Label kNoRuns = kBlocked;
    const Label* const of_run = labels_.empty() ? &kNoRuns : labels_.data();
    WithBestInstructions([&, bounds = bitmap_.bounds] {
      std::array<uint32_t, kMostPoints> runs;
      std::array<bool, kMostPoints> is_free;
      for (size_t i = 0; i < points.size(); ++i) {
        const Point p = bounds.Contains(points[i]) ? points[i] : bounds.low();
        is_free[i] = bitmap_.IsFree(p);
        runs[i] = Select(is_free[i], RunAt(p), 0U);
      }
      for (size_t i = 0; i < points.size(); ++i) {
        const Label label = Select(is_free[i], of_run[runs[i]], kBlocked);
        labels[i] = bounds.Contains(points[i]) ? label : kOutside;
      }
    });
  }

  absl::Status Count(const IndexData& /*index*/, RegionSizes& sizes) const override {
    return ForEachPart([&](const Rect& part, Label label) { sizes.Add(label, part.width()); });
  }

  absl::Status Measure(const IndexData& /*index*/, std::span<const int32_t> places,
                       std::span<Region> regions) const override {
    return ForEachPart(
        [=](const Rect& part, Label label) { AddToRegion(regions[places[label]], part); });
  }

  absl::Status Paint(const IndexData& /*index*/, const Rect& window, std::span<const int32_t> ids,
                     Image image) const override {
    const int64_t left = window.x1 - bitmap_.bounds.x1;
    const int64_t right = left + window.width();
    WithBestInstructions([&] {
      std::array<int32_t, 64> spare;  // For a word that sticks out of the window.
      for (int32_t y = window.y1; y <= window.y2; ++y) {
        int32_t* const row = image.Row(y - window.y1);
        for (int64_t x = left / 64 * 64; x < right; x += 64) {
          const size_t word = (y - bitmap_.bounds.y1) * bitmap_.stride() + x / 64;
          const int64_t first = std::max(x, left);
          const int64_t count = std::min(x + 64, right) - first;
          int32_t* const cells = row + (first - left);
          PaintWord(bitmap_.words[word], LabelsOf(word), ids.data(),
                    count == 64 ? cells : spare.data());
          if (count < 64) std::copy_n(spare.begin() + (first - x), count, cells);
        }
      }
    });
    return absl::OkStatus();
  }

  bool owns_bitmap = false;  // If not, it is the index's `solid`, which is saved anyway.

 private:
  // The last run that starts at `p` or before it.
  uint32_t RunAt(Point p) const {
    const auto column = static_cast<size_t>(p.x - bitmap_.bounds.x1);
    const size_t word =
        static_cast<size_t>(p.y - bitmap_.bounds.y1) * bitmap_.stride() + column / 64;
    return bases_[word] + std::popcount(Starts(bitmap_.words[word]) & BitsUpTo(column));
  }

  // Those of the runs in a word.
  const Label* LabelsOf(size_t word) const { return labels_.data() + uint32_t{bases_[word] + 1}; }

  // Calls visit(part, label) for the part of each run that is in each word.
  template <typename Visit>
  absl::Status ForEachPart(const Visit& visit) const {
    const Rect bounds = bitmap_.bounds;
    const size_t stride = bitmap_.stride();
    Pacer pacer("regions", 1 << 18);
    for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
      WithBestInstructions([&, y, first = (y - bounds.y1) * stride] {
        for (size_t i = 0; i < stride; ++i) {
          const uint64_t word = bitmap_.words[first + i];
          const int32_t x = bounds.x1 + static_cast<int32_t>(64 * i);
          const Label* label = LabelsOf(first + i);
          uint64_t ends = word & ~(word >> 1);
          for (uint64_t starts = Starts(word); starts != 0; starts &= starts - 1) {
            visit({x + std::countr_zero(starts), y, x + std::countr_zero(ends), y}, *label++);
            ends &= ends - 1;
          }
        }
      });
      GR_TRY(pacer.Add(static_cast<int64_t>(stride)));
    }
    return absl::OkStatus();
  }

  const Bitmap bitmap_;
  const Array<uint32_t> bases_;  // By word.
  const Array<Label> labels_;
};

}  // namespace

absl::StatusOr<bool> BuildBits(IndexData& index, const Bitmap& bitmap) {
  constexpr size_t kWordsPerBand = 1 << 15;
  const Stage stage("bits");
  const size_t stride = bitmap.stride();
  const size_t rows = bitmap.bounds.height();
  const size_t band_rows = kWordsPerBand / stride + 1;
  std::vector<int64_t> firsts((rows + band_rows - 1) / band_rows + 1);  // Each band's first run.
  GR_TRY(ParallelFor("bits", rows, band_rows, index.threads, [&](Slice band) {
    firsts[band.begin / band_rows] = WithBestInstructions(
        [&] { return CountRuns(bitmap.words.subspan(band.begin * stride, band.size() * stride)); });
    return absl::OkStatus();
  }));
  std::exclusive_scan(firsts.begin(), firsts.end(), firsts.begin(), int64_t{0});
  if (firsts.back() > std::min(index.max_rooms, kHighestMaxRooms)) return false;

  Buffer<uint32_t> bases(bitmap.words.size());
  UnionFind forest(firsts.back());
  const auto join = [&, squeeze = index.model.diagonal == Diagonal::kSqueeze](size_t row) {
    const size_t word = row * stride;
    squeeze ? JoinRows<true>(&bitmap.words[word], &bases[word], stride, forest.joiner())
            : JoinRows<false>(&bitmap.words[word], &bases[word], stride, forest.joiner());
  };
  GR_TRY(ParallelFor("bits", rows, band_rows, index.threads, [&](Slice band) {
    WithBestInstructions([&] {
      auto next = static_cast<uint32_t>(firsts[band.begin / band_rows]);
      for (size_t row = band.begin; row < band.end; ++row) {
        const uint32_t first = next;
        next = NumberRuns(bitmap.words.subspan(row * stride, stride), first, &bases[row * stride]);
        forest.joiner().Add(first, next);
        if (row > band.begin) join(row);
      }
    });
    return absl::OkStatus();
  }));
  WithBestInstructions([&] {
    for (size_t seam = band_rows; seam < rows; seam += band_rows) join(seam);
  });
  auto form = std::make_shared<BitsForm>(bitmap, Array(std::move(bases)),
                                         std::move(forest).Finish(index.region_count));
  form->owns_bitmap = index.solid.bitmap() == nullptr;
  index.form = std::move(form);
  stage.End(index.region_count, "regions");
  return true;
}

std::shared_ptr<const Form> LoadBits(BlockReader& blocks, const IndexData& index) {
  return BitsForm::Load(blocks, index);
}

}  // namespace gridreach
