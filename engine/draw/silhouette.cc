#include "draw/silhouette.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "base/cpu.h"
#include "base/progress.h"
#include "compress/compress.h"
#include "compress/specks.h"

namespace gridreach {
namespace {

// Pieces that touch.
struct JoinedShape {
  Rect hull;
  int64_t cells = 0;

  // A thin shape is a line while it spans 2 pixels. A lump shows by its coverage, so it needs 8.
  float CoarsestLineScale() const {
    constexpr double kShortestLine = 12;  // In cells. Anything shorter is texture.
    constexpr double kThinness = 16;      // A thin shape's length over its mean thickness.
    const auto length = static_cast<double>(std::max(hull.width(), hull.height()));
    if (length < kShortestLine) return 0;
    const bool is_thin = static_cast<double>(cells) / length <= std::max(1.0, length / kThinness);
    return static_cast<float>(length / (is_thin ? 2 : 8));
  }
};

// The cells that are not among `others`, which WithoutSpecks gave.
std::vector<CellKey> SpecksOf(std::span<const CellKey> cells, std::span<const Rect> others) {
  std::vector<CellKey> specks;
  specks.reserve(cells.size());
  auto other = others.begin();
  for (const CellKey key : cells) {
    while (other != others.end() && KeyOf(other->low()) < key) ++other;
    if (other == others.end() || KeyOf(other->low()) != key) specks.push_back(key);
  }
  return specks;
}

// Calls visit(cell) for those of the sorted `cells` that are in `window`. It sifts a few at a time
// without branches, and searches only to get through a long row.
template <typename Visit>
void ForEachCellIn(std::span<const CellKey> cells, const Rect& window, const Visit& visit) {
  const auto skip_to = [&](Point first) {
    cells = {std::ranges::lower_bound(cells, KeyOf(first)), cells.end()};
  };
  cells = {cells.begin(), std::ranges::upper_bound(cells, KeyOf(window.high()))};
  for (skip_to(window.low()); !cells.empty();) {
    const std::span<const CellKey> few = cells.first(std::min<size_t>(64, cells.size()));
    cells = cells.subspan(few.size());
    const uint64_t inside =
        WithBestInstructions([few, left = ToOrdered(window.x1), width = window.width()] {
          uint64_t bits = 0;
          for (size_t i = 0; i < few.size(); ++i)
            bits |= uint64_t{static_cast<int64_t>((few[i] - left) & UINT32_MAX) < width} << i;
          return bits;
        });
    for (uint64_t rest = inside; rest != 0; rest &= rest - 1)
      visit(CellOf(few[std::countr_zero(rest)]));
    if (const Point last = CellOf(few.back()); inside == 0 && last.y == CellOf(few[0]).y)
      skip_to({window.x1, last.x < window.x1 ? last.y : last.y + 1});
  }
}

// An index keeps one thing of each type.
template <bool kOfSolid>
struct KeptSilhouette {
  Silhouette silhouette;

  static absl::StatusOr<KeptSilhouette> Build(const IndexData& index) {
    GR_ASSIGN(Silhouette silhouette,
              Silhouette::Build(index.bounds, kOfSolid ? index.solid : index.obstacles));
    return KeptSilhouette{std::move(silhouette)};
  }
};

// What lies in each pixel of a viewport that is zoomed out. Rectangles are added by their corners,
// as +1 and -1, and summing across and down then fills them in. All is in whole numbers, so the
// order of adding makes no difference.
class Tally {
 public:
  static constexpr int kFractionBits = 12;  // Of a position in pixels.
  static constexpr int32_t kWholePixel = 1 << 2 * kFractionBits;

  explicit Tally(const Viewport& viewport) : viewport_(viewport), grid_(viewport.pixels()) {
    grid_.x2 += 2;  // Room for the corners just past the last pixel.
    grid_.y2 += 2;
  }

  size_t stride() const { return grid_.width(); }
  size_t IndexOf(Point pixel) const { return CellNumber(grid_, pixel); }
  bool is_empty() const { return dots.empty(); }

  void AddSpeck(Point cell) {
    if (is_empty()) Start();
    const size_t i = IndexOf(viewport_.PixelOf(cell));
    ++dots[i];
    ++specks[i];
  }

  void AddPiece(const Rect& piece, bool is_line) {
    if (cover.empty()) {
      if (is_empty()) Start();
      cover.resize(dots.size());
      lines.resize(dots.size());
    }
    const Rect shown = piece.Intersection(viewport_.window());
    const int32_t x1 = Fixed(viewport_.XOf(shown.x1) - grid_.x1);
    const int32_t x2 = Fixed(viewport_.XOf(shown.x2 + 1) - grid_.x1);
    const int32_t y1 = Fixed(viewport_.YOf(shown.y1) - grid_.y1);
    const int32_t y2 = Fixed(viewport_.YOf(shown.y2 + 1) - grid_.y1);
    AddCorner(x1, y1, 1);
    AddCorner(x2, y1, -1);
    AddCorner(x1, y2, -1);
    AddCorner(x2, y2, 1);
    if (is_line) {
      const Point first = viewport_.PixelOf(shown.low());
      const Point last = viewport_.PixelOf(shown.high());
      ++lines[IndexOf(first)];
      --lines[IndexOf({last.x + 1, first.y})];
      --lines[IndexOf({first.x, last.y + 1})];
      ++lines[IndexOf({last.x + 1, last.y + 1})];
    } else if (shown.low() == piece.low()) {
      ++dots[IndexOf(viewport_.PixelOf(piece.low()))];
    }
  }

  void Sum() {
    if (cover.empty()) return;
    const size_t width = stride();
    for (size_t first = 0; first < cover.size(); first += width) {
      uint32_t* const cover_row = &cover[first];
      uint32_t* const lines_row = &lines[first];
      uint32_t cover_across = 0;
      uint32_t lines_across = 0;
      for (size_t x = 0; x < width; ++x) {
        cover_across += cover_row[x];
        lines_across += lines_row[x];
        cover_row[x] = cover_across + (first == 0 ? 0 : *(cover_row + x - width));
        lines_row[x] = lines_across + (first == 0 ? 0 : *(lines_row + x - width));
      }
    }
  }

  // By IndexOf. All are empty if nothing was added, and the last two if no piece was. Unsigned,
  // since they may wrap round before Sum.
  std::vector<uint32_t> dots;
  std::vector<uint32_t> specks;
  std::vector<uint32_t> cover;  // By pieces, out of kWholePixel.
  std::vector<uint32_t> lines;

 private:
  static int32_t Fixed(double pixels) {
    return static_cast<int32_t>(pixels * (1 << kFractionBits));
  }

  void Start() {
    dots.resize(grid_.area());
    specks.resize(grid_.area());
  }

  // Shares the corner among the four pixels round it.
  void AddCorner(int32_t x, int32_t y, int32_t sign) {
    constexpr int32_t kOne = 1 << kFractionBits;
    const size_t i = (y >> kFractionBits) * stride() + (x >> kFractionBits);
    assert(x >= 0 && y >= 0 && i + stride() + 1 < cover.size());
    const int32_t right = x % kOne;
    const int32_t below = y % kOne * sign;
    const int32_t above = kOne * sign - below;
    cover[i] += (kOne - right) * above;
    cover[i + 1] += right * above;
    cover[i + stride()] += (kOne - right) * below;
    cover[i + stride() + 1] += right * below;
  }

  const Viewport& viewport_;
  Rect grid_;
};

// Lines are crowded by others within this many pixels.
constexpr int32_t kCrowdReach = 2;

// Raises `shade` for one row, which starts at `first` in the tally. Lines that are packed too
// closely to tell apart fade to a grey.
void InkLines(const Tally& tally, size_t first, std::span<float> shade,
              std::vector<int32_t>& columns) {
  constexpr int32_t kSide = 2 * kCrowdReach + 1;
  constexpr float kLoneLine = 0.85F;
  constexpr float kPackedLines = 0.35F;
  const uint32_t* const lines = &tally.lines[first];
  if (std::all_of(lines, lines + shade.size(), [](uint32_t count) { return count == 0; })) return;
  const size_t stride = tally.stride();
  const uint32_t* const corner = lines - kCrowdReach * stride - kCrowdReach;
  columns.resize(shade.size() + kSide - 1);
  for (size_t x = 0; x < columns.size(); ++x) {
    int32_t count = 0;
    for (size_t dy = 0; dy < kSide; ++dy) count += corner[dy * stride + x] != 0 ? 1 : 0;
    columns[x] = count;
  }
  for (size_t x = 0; x < shade.size(); ++x) {
    int32_t near = 0;
    for (size_t dx = 0; dx < kSide; ++dx) near += columns[x + dx];
    const float open = 1 - static_cast<float>(near) / (kSide * kSide);
    const float ink = std::min(kLoneLine, kPackedLines + open);
    shade[x] = std::max(shade[x], ink * static_cast<float>(lines[x] != 0));
  }
}

}  // namespace

absl::StatusOr<const Silhouette*> Silhouette::OfSolid(const IndexData& index) {
  GR_ASSIGN(const auto* solid, index.Derived<KeptSilhouette</*kOfSolid=*/true>>());
  return &solid->silhouette;
}

absl::StatusOr<const Silhouette*> Silhouette::OfObstacles(const IndexData& index) {
  if (index.has_point_mover()) return OfSolid(index);
  GR_ASSIGN(const auto* obstacles, index.Derived<KeptSilhouette</*kOfSolid=*/false>>());
  return &obstacles->silhouette;
}

absl::StatusOr<Silhouette> Silhouette::Build(const Rect& bounds, const Obstacles& obstacles) {
  Silhouette silhouette;
  std::vector<Rect> barriers = WithoutSpecks(bounds, obstacles);
  silhouette.specks_ = SpecksOf(obstacles.cells(), barriers);
  GR_ASSIGN(RoomGraph free, Compress(bounds, std::move(barriers), Diagonal::kNever));
  free.doors = std::vector<Door>();
  // With free and blocked changing places, rooms are pieces of obstacles and regions are whole
  // ones.
  GR_ASSIGN(RoomGraph pieces, Compress(bounds, std::move(free.rooms), Diagonal::kSqueeze));
  const Labels labels = LabelRegions(pieces.rooms.size(), pieces.doors);
  std::vector<JoinedShape> shapes(labels.count);
  for (size_t i = 0; i < pieces.rooms.size(); ++i) {
    const Rect& piece = pieces.rooms[i];
    JoinedShape& shape = shapes[labels.of_room[i] - 1];
    shape = {shape.cells == 0 ? piece : shape.hull.Hull(piece), shape.cells + piece.area()};
  }
  GR_TRY(Checkpoint("draw", 0));

  silhouette.line_scales_.reserve(pieces.rooms.size());
  for (const Label label : labels.of_room) {
    silhouette.line_scales_.push_back(shapes[label - 1].CoarsestLineScale());
  }
  silhouette.pieces_ = std::move(pieces.rooms);
  silhouette.shape_count_ = shapes.size() + silhouette.specks_.size();
  Rect hull = {kMaxCoordinate, kMaxCoordinate, -kMaxCoordinate, -kMaxCoordinate};
  for (const JoinedShape& shape : shapes) hull = hull.Hull(shape.hull);
  for (const CellKey speck : silhouette.specks_) hull = hull.Hull(Rect::OfCell(CellOf(speck)));
  silhouette.hull_ = hull.empty() ? bounds : hull;
  return silhouette;
}

// Calls visit(piece, place). One picture is served best by a scan, and many by a tree.
template <typename Visit>
void Silhouette::ForEachPieceIn(const Rect& window, const Visit& visit) const {
  constexpr int64_t kScansPerTree = 16;
  if (++finder_->windows > kScansPerTree) {
    const BoxTree* const tree = *finder_->cache.Get<BoxTree>([&] { return BoxTree::Of(pieces_); });
    return tree->ForEachIn(window, visit);
  }
  for (size_t place = 0; place < pieces_.size(); ++place) {
    if (pieces_[place].Overlaps(window)) visit(pieces_[place], place);
  }
}

void Silhouette::Paint(Colour colour, Canvas& canvas) const {
  const Viewport& viewport = canvas.viewport();
  if (!viewport.is_zoomed_in()) return canvas.PaintAll(Shade(viewport), colour, '#');
  const auto fill = [&](const Rect& rect) { canvas.Fill(viewport.PixelsOf(rect), {colour, '#'}); };
  ForEachCellIn(specks_, viewport.window(), [&](Point cell) { fill(Rect::OfCell(cell)); });
  ForEachPieceIn(viewport.window(), [&](const Rect& piece, size_t) { fill(piece); });
}

std::vector<uint16_t> Silhouette::Shade(const Viewport& viewport) const {
  const Viewport padded = viewport.Padded(kCrowdReach);
  const auto scale = static_cast<float>(viewport.scale());
  Tally tally(padded);
  ForEachCellIn(specks_, viewport.window(), [&](Point cell) { tally.AddSpeck(cell); });
  ForEachPieceIn(padded.window(), [&](const Rect& piece, size_t place) {
    tally.AddPiece(piece, scale <= line_scales_[place]);
  });
  if (tally.is_empty()) return {};
  tally.Sum();

  // Dots darken a pixel towards kMostDots, and reach half of that at 12 times the map's usual
  // number.
  constexpr float kMostDots = 0.7F;
  constexpr double kFewestUsualDots = 0.05;
  const auto half_dots = static_cast<float>(
      12 * std::max(kFewestUsualDots, static_cast<double>(shape_count_) / PixelsInHull(viewport)));
  const auto speck_cover = static_cast<float>(viewport.pixels_per_cell());

  std::vector<uint16_t> opacities(viewport.size());
  std::vector<float> shade(viewport.pixels().width());
  std::vector<int32_t> scratch;
  const auto as_float = [](uint32_t count) {
    return static_cast<float>(static_cast<int32_t>(count));
  };
  for (int32_t y = 0; y <= viewport.pixels().y2; ++y) {
    const size_t first = tally.IndexOf({0, y});
    for (size_t x = 0; x < shade.size(); ++x)
      shade[x] = as_float(tally.specks[first + x]) * speck_cover;
    if (!tally.cover.empty()) {
      for (size_t x = 0; x < shade.size(); ++x)
        shade[x] += as_float(tally.cover[first + x]) / Tally::kWholePixel;
      InkLines(tally, first, shade, scratch);
    }
    uint16_t* const row = &opacities[viewport.IndexOf({0, y})];
    for (size_t x = 0; x < shade.size(); ++x) {
      const float dots = as_float(tally.dots[first + x]);
      const float ink = std::max(shade[x], kMostDots * dots / (dots + half_dots));
      row[x] = static_cast<uint16_t>(std::min(static_cast<int32_t>(ink * kOpaque), kOpaque));
    }
  }
  return opacities;
}

}  // namespace gridreach
