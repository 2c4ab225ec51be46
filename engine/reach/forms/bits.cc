// The bits form. A run's number is a count that is kept for its word, plus a popcount.

#include <bit>

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "map/bitmap.h"
#include "reach/forms/row_form.h"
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

class BitsForm : public RowForm {
 public:
  BitsForm(Bitmap bitmap, Array<uint32_t> bases, Array<Label> labels)
      : bitmap_(std::move(bitmap)), bases_(std::move(bases)), labels_(std::move(labels)) {}

  static std::shared_ptr<const Form> Load(BlockReader& blocks, const IndexData& index) {
    Bitmap bitmap = {index.bounds, blocks.Next<uint64_t>()};
    if (index.solid.bitmap() != nullptr) bitmap = *index.solid.bitmap();
    const Array<Label> labels = blocks.Next<Label>();
    if (!blocks.ok() || !bitmap.IsValid() || !AreValid(labels, index.region_count)) return nullptr;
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
    WithBestInstructions([&, bounds = bitmap_.bounds] {
      for (const Point p : points) *labels++ = bounds.Contains(p) ? BitsForm::Locate(p) : kOutside;
    });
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

  Stretch StretchAt(int32_t y, int32_t x1, int32_t x2, Buffer<int32_t>& scratch) const override {
    const Edges runs = bitmap_.FreeRuns(y, x1, x2, scratch);
    return {y, runs, runs.empty() ? nullptr : &labels_[RunAt({runs[0], y})]};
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
