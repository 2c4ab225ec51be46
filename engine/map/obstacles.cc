#include "map/obstacles.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/progress.h"
#include "base/radix_sort.h"
#include "map/bitmap.h"

namespace gridreach {
namespace {

struct RectOrder {
  static uint64_t Key(const Rect& rect) { return KeyOf(rect.low()); }
  static uint64_t Tie(const Rect& rect) { return KeyOf(rect.high()); }
};

bool IsOneCell(const Rect& rect) { return rect.low() == rect.high(); }

// Without repeats. Leaves junk in `items`.
template <typename Order, typename T>
absl::StatusOr<Array<T>> SortedSet(std::span<T> items, const char* stage, int threads) {
  GR_ASSIGN(Buffer<T> sorted, RadixSorted<Order>(items, stage, threads));
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  return Array(std::move(sorted));
}

// `make` of each item of `set`, and then `others`: sorted, and without repeats.
template <typename Order, typename T, typename Set, typename Make>
absl::StatusOr<Array<T>> SortedUnion(const Set& set, Make make, const Array<T>& others,
                                     const char* stage, int threads) {
  if (set.empty()) return others;
  constexpr size_t kItemsPerCheckpoint = size_t{1} << 22;
  Buffer<T> items(set.size() + others.size());
  size_t count = 0;
  for (const auto& item : set) {
    items[count++] = make(item);
    if (count % kItemsPerCheckpoint == 0 && stage != nullptr) GR_TRY(Checkpoint(stage, 0));
  }
  std::ranges::copy(others, items.data() + count);
  if (!others.empty()) return SortedSet<Order>(std::span(items), stage, threads);
  GR_ASSIGN(Buffer<T> sorted, RadixSorted<Order>(std::span(items), stage, threads));
  return Array(std::move(sorted));
}

// Painting pays unless the rectangles cover the bitmap many times over.
bool IsQuickToPaint(const absl::flat_hash_set<Rect>& rects, const Bitmap& bitmap) {
  int64_t budget = 16 * (std::ssize(bitmap.words) + std::ssize(rects));
  return std::ranges::all_of(
      rects, [&](const Rect& rect) { return (budget -= BitmapPainter::CostOf(rect)) >= 0; });
}

}  // namespace

struct Obstacles::Shared {
  std::optional<Bitmap> bitmap;
  size_t size = 0;

  std::mutex mutex;
  std::atomic<bool> is_listed = false;
  Array<CellKey> cells;
  Array<Rect> rects;
};

void SortRects(std::span<Rect> rects) { RadixSort<RectOrder>(rects); }

Obstacles::Obstacles(Array<CellKey> cells, Array<Rect> rects)
    : shared_(std::make_shared<Shared>()) {
  shared_->size = cells.size() + rects.size();
  shared_->cells = std::move(cells);
  shared_->rects = std::move(rects);
  shared_->is_listed = true;
}

Obstacles Obstacles::InBitmap(const Bitmap& bitmap, std::optional<int64_t> count) {
  Obstacles obstacles;
  obstacles.shared_->bitmap = bitmap;
  obstacles.shared_->size = count ? *count : bitmap.CountOutline();
  obstacles.shared_->is_listed = false;
  return obstacles;
}

// A word costs an index 12 bytes and about 2 ns; an obstacle in a list, 40 bytes and 30 to 200 ns.
bool Obstacles::IsWorthKeeping(const Rect& bounds, int64_t count) {
  constexpr int64_t kMostWordsPerObstacle = 32;
  constexpr int64_t kWordsForFree = 1 << 14;
  return Bitmap::WordsFor(bounds) <= kMostWordsPerObstacle * count + kWordsForFree;
}

Obstacles Obstacles::OfBitmap(const Bitmap& bitmap) {
  const int64_t count = bitmap.CountOutline();
  if (IsWorthKeeping(bitmap.bounds, count)) return InBitmap(bitmap, count);
  return OfSorted(bitmap.Outline(bitmap.bounds));
}

absl::StatusOr<Obstacles> Obstacles::Collect(const Map& map, const char* stage, int threads) {
  const Obstacles base = map.base() == nullptr ? Obstacles() : *map.base();
  if (map.cells_.empty() && map.rects_.empty()) return base;
  if (base.bitmap() != nullptr && IsQuickToPaint(map.rects_, *base.bitmap())) {
    BitmapPainter painter(*base.bitmap());
    for (const Point cell : map.cells_) painter.Block(cell);
    for (const Rect& rect : map.rects_) painter.Block(rect);
    return InBitmap(std::move(painter).Finish());
  }
  const auto key = [](Point cell) { return KeyOf(cell); };
  GR_ASSIGN(Array<CellKey> cells,
            SortedUnion<NumberOrder>(map.cells_, key, base.cells(), stage, threads));
  GR_ASSIGN(Array<Rect> rects,
            SortedUnion<RectOrder>(map.rects_, std::identity(), base.rects(), stage, threads));
  return Obstacles(std::move(cells), std::move(rects));
}

Obstacles Obstacles::Of(const Map& map) {
  absl::StatusOr<Obstacles> obstacles = Collect(map, nullptr, 1);
  if (!obstacles.ok()) throw std::bad_alloc();  // Nothing else can fail.
  return *std::move(obstacles);
}

absl::StatusOr<Obstacles> Obstacles::Of(const Map& map, int threads) {
  return Collect(map, "sort", threads);
}

Obstacles Obstacles::OfSorted(std::span<const Rect> sorted) {
  const size_t cell_count = std::ranges::count_if(sorted, IsOneCell);
  // Each is written to both lists, which saves a branch, so each list has a spare place.
  Buffer<CellKey> cells(cell_count + 1);
  Buffer<Rect> rects(sorted.size() - cell_count + 1);
  size_t next_cell = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    cells[next_cell] = KeyOf(sorted[i].low());
    rects[i - next_cell] = sorted[i];
    next_cell += IsOneCell(sorted[i]) ? 1 : 0;
  }
  cells.pop_back();
  rects.pop_back();
  return {Array(std::move(cells)), Array(std::move(rects))};
}

absl::StatusOr<Obstacles> Obstacles::OfRects(std::vector<Rect> rects, int threads) {
  // Those that a radius has grown are in order already, but for the first few.
  const auto rank = [](const Rect& r) { return std::pair(RectOrder::Key(r), RectOrder::Tie(r)); };
  const auto rest =
      std::ranges::is_sorted_until(rects.rbegin(), rects.rend(), std::greater(), rank).base();
  if (8 * (rest - rects.begin()) <= std::ssize(rects)) {
    SortRects({rects.begin(), rest});
    std::ranges::inplace_merge(rects, rest, {}, rank);
    return OfSorted({rects.begin(), std::unique(rects.begin(), rects.end())});
  }
  // Cells are half the size of rectangles, so they are taken out before anything is sorted.
  Buffer<CellKey> cells(std::ranges::count_if(rects, IsOneCell));
  if (!cells.empty()) {
    size_t next_cell = 0;
    for (size_t i = 0; i < rects.size(); ++i) {
      if (IsOneCell(rects[i])) {
        cells[next_cell++] = KeyOf(rects[i].low());
      } else {
        rects[i - next_cell] = rects[i];
      }
    }
    rects.resize(rects.size() - cells.size());
  }
  GR_ASSIGN(Array<Rect> sorted_rects, SortedSet<RectOrder>(std::span(rects), "sort", threads));
  rects = std::vector<Rect>();
  GR_ASSIGN(Array<CellKey> sorted_cells, SortedSet<NumberOrder>(std::span(cells), "sort", threads));
  return Obstacles(std::move(sorted_cells), std::move(sorted_rects));
}

size_t Obstacles::size() const { return shared_->size; }
const Bitmap* Obstacles::bitmap() const { return shared_->bitmap ? &*shared_->bitmap : nullptr; }
const Array<CellKey>& Obstacles::cells() const { return Listed().cells; }
const Array<Rect>& Obstacles::rects() const { return Listed().rects; }

const Obstacles::Shared& Obstacles::Listed() const {
  if (shared_->is_listed) return *shared_;
  const std::lock_guard lock(shared_->mutex);
  if (!shared_->is_listed) {
    const Obstacles lists = OfSorted(AsRects());
    shared_->cells = lists.cells();
    shared_->rects = lists.rects();
    shared_->is_listed = true;
  }
  return *shared_;
}

std::vector<Rect> Obstacles::AsRects() const {
  if (const Bitmap* bits = bitmap()) return bits->Outline(bits->bounds);
  const std::span<const Rect> bigger = rects();
  std::vector<Rect> all;
  ReserveBig(all, size());
  auto rect = bigger.begin();
  for (const CellKey cell : cells()) {
    while (rect != bigger.end() && KeyOf(rect->low()) < cell) all.push_back(*rect++);
    all.push_back(Rect::OfCell(CellOf(cell)));
  }
  all.insert(all.end(), rect, bigger.end());
  return all;
}

bool Obstacles::IsValid(const Rect& bounds) const {
  if (const Bitmap* bits = bitmap()) return bits->bounds == bounds && bits->IsValid();
  CellKey previous = 0;
  for (const CellKey cell : cells()) {
    if (cell <= previous || !bounds.Contains(CellOf(cell))) return false;
    previous = cell;
  }
  previous = 0;
  for (const Rect& rect : rects()) {
    if (KeyOf(rect.low()) < previous || rect.empty() || !bounds.Contains(rect)) return false;
    previous = KeyOf(rect.low());
  }
  return true;
}

Map Obstacles::ToMap(const Rect& bounds, const Legend& legend) const {
  assert(bitmap() == nullptr || bitmap()->bounds == bounds);
  Map map(bounds, *this);
  map.legend() = legend;
  return map;
}

}  // namespace gridreach
