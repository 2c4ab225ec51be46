// Saved indexes. docs/gri.md is the specification; change both together.

#include <algorithm>
#include <array>
#include <bit>
#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <cstring>
#include <deque>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/mover.h"
#include "reach/form.h"
#include "reach/index_data.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gridreach {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are saved as they are in memory");

constexpr std::array<char, 8> kMagic = {'\x89', 'G', 'R', 'I', '\r', '\n', '\x1a', '\n'};
// Of the header and the stable blocks. Every later release must go on reading each version.
constexpr uint32_t kFormatVersion = 1;
// Of the derived blocks. Raise it with any change to what they hold or to how they are searched.
constexpr uint32_t kLayoutVersion = 1;
constexpr size_t kAlignment = 64;

struct Header {
  std::array<char, 8> magic = kMagic;
  uint64_t checksum = 0;  // Of all the bytes after it.
  uint32_t format_version = kFormatVersion;
  uint32_t layout_version = kLayoutVersion;
  uint64_t file_size = 0;
};
constexpr size_t kChecksumEnd = offsetof(Header, format_version);

struct Settings {
  enum : uint16_t { kHasFrame = 1, kHasStart = 2, kHasGoal = 4 };

  Rect bounds;
  Diagonal diagonal;
  DiagonalCost diagonal_cost;
  uint16_t flags;
  int32_t agent;
  double radius;
  Frame frame;
  Point start;
  Point goal;
};
static_assert(sizeof(Header) == 32 && sizeof(Settings) == 80);

// Where the block after `offset` starts. Its length is in the eight bytes before.
size_t BlockStart(size_t offset) {
  return (offset + sizeof(uint64_t) + kAlignment - 1) / kAlignment * kAlignment;
}

// A file as pieces that mostly point into the index.
class Encoding {
 public:
  explicit Encoding(const IndexData& index) : region_count_(index.region_count) {
    const Legend& legend = index.legend;
    settings_ = {index.bounds,
                 index.model.diagonal,
                 index.model.diagonal_cost,
                 static_cast<uint16_t>((legend.frame ? Settings::kHasFrame : 0) |
                                       (legend.start ? Settings::kHasStart : 0) |
                                       (legend.goal ? Settings::kHasGoal : 0)),
                 index.model.agent,
                 index.model.radius,
                 legend.frame.value_or(Frame{}),
                 legend.start.value_or(Point{}),
                 legend.goal.value_or(Point{})};
    Append({reinterpret_cast<const char*>(&header_), sizeof header_});
    AddBlock(std::span<const Settings>(&settings_, 1));
    AddBlock(index.obstacles.cells());
    AddBlock(index.obstacles.rects());
    AddBlock(legend.costs ? std::span(*legend.costs) : std::span<const double>());

    AddBlock(std::span<const uint32_t>(&region_count_, 1));
    AddBlock(Mover(index.bounds, index.model).is_point() ? Array<Rect>() : index.solid.rects());
    AddBlock(index.form->cell_set.filter);
    AddBlock(index.form->cell_set.band_starts);
    AddBlock(index.form->locator.nodes);
    AddBlock(index.form->locator.level_ends);
    AddBlock(index.form->table.labels);

    XXH3_state_t state = {};
    XXH3_64bits_reset(&state);
    for (size_t i = 0; i < pieces_.size(); ++i) {
      const absl::string_view piece = pieces_[i].substr(i == 0 ? kChecksumEnd : 0);
      XXH3_64bits_update(&state, piece.data(), piece.size());
    }
    header_.checksum = XXH3_64bits_digest(&state);
  }
  Encoding(const Encoding&) = delete;
  Encoding& operator=(const Encoding&) = delete;

  const std::vector<absl::string_view>& pieces() const { return pieces_; }

 private:
  void Append(absl::string_view piece) {
    if (!piece.empty()) pieces_.push_back(piece);
    header_.file_size += piece.size();
  }

  template <typename T>
  void AddBlock(std::span<const T> items) {
    const uint64_t length = items.size_bytes();
    std::string& gap = gaps_.emplace_back(BlockStart(header_.file_size) - header_.file_size, '\0');
    std::memcpy(&gap[gap.size() - sizeof length], &length, sizeof length);
    Append(gap);
    Append({reinterpret_cast<const char*>(items.data()), length});
  }

  Header header_;
  Settings settings_ = {};
  uint32_t region_count_;
  std::deque<std::string> gaps_;
  std::vector<absl::string_view> pieces_;
};

// Takes a file's blocks in turn. One that does not fit comes out empty, and clears ok().
class BlockReader {
 public:
  explicit BlockReader(Array<char> file) : file_(std::make_shared<Array<char>>(std::move(file))) {}

  template <typename T>
  Array<T> Next() {
    const size_t start = BlockStart(offset_);
    uint64_t length = 0;
    ok_ = ok_ && start <= file_->size();
    if (ok_) std::memcpy(&length, file_->data() + start - sizeof length, sizeof length);
    ok_ = ok_ && length <= file_->size() - start && length % sizeof(T) == 0;
    if (!ok_) return {};
    offset_ = start + length;
    return {{reinterpret_cast<const T*>(file_->data() + start), length / sizeof(T)}, file_};
  }

  bool ok() const { return ok_; }

 private:
  std::shared_ptr<const Array<char>> file_;
  size_t offset_ = sizeof(Header);
  bool ok_ = true;
};

absl::Status Damaged(absl::string_view how) {
  return absl::DataLossError(absl::StrCat("the saved index ", how, "; make it again from its map"));
}

absl::StatusOr<Header> ReadHeader(std::span<const char> file) {
  Header header;
  if (file.size() < kMagic.size() || !std::ranges::equal(file.first(kMagic.size()), kMagic)) {
    return Invalid("this is not a saved gridreach index");
  }
  if (file.size() < sizeof header) return Damaged("is cut short");
  std::memcpy(&header, file.data(), sizeof header);
  if (header.format_version > kFormatVersion) {
    return Invalid("the saved index has format version ", header.format_version,
                   ", which needs a newer gridreach; this one reads up to ", kFormatVersion);
  }
  if (file.size() < header.file_size) return Damaged("is cut short");
  if (file.size() > header.file_size || header.format_version == 0 ||
      XXH3_64bits(&file[kChecksumEnd], file.size() - kChecksumEnd) != header.checksum) {
    return Damaged("has been changed: its checksum is wrong");
  }
  return header;
}

absl::StatusOr<IndexSource> ReadStableBlocks(BlockReader& blocks) {
  const Array<Settings> settings = blocks.Next<Settings>();
  const Obstacles obstacles = {blocks.Next<CellKey>(), blocks.Next<Rect>()};
  const Array<double> costs = blocks.Next<double>();
  if (!blocks.ok() || settings.size() != 1) return Damaged("is malformed");
  const Settings& s = settings[0];
  IndexSource source = {s.bounds, {s.diagonal, s.diagonal_cost, s.agent, s.radius}, {}, obstacles};
  if ((s.flags & Settings::kHasFrame) != 0) source.legend.frame = s.frame;
  if ((s.flags & Settings::kHasStart) != 0) source.legend.start = s.start;
  if ((s.flags & Settings::kHasGoal) != 0) source.legend.goal = s.goal;
  if (!costs.empty()) {
    source.legend.costs = std::make_shared<const std::vector<double>>(costs.begin(), costs.end());
  }
  GR_TRY(CheckBounds(source.bounds));
  GR_TRY(CheckModel(source.model));
  GR_TRY(CheckLegend(source.bounds, source.legend));
  GR_TRY(CheckObstacleCount(static_cast<int64_t>(obstacles.size())));
  if (!obstacles.IsValid(source.bounds)) return Damaged("has malformed obstacles");
  return source;
}

absl::Status ReadDerivedBlocks(BlockReader& blocks, IndexData& index) {
  const auto form = std::make_shared<Form>();
  index.form = form;
  const Array<uint32_t> region_count = blocks.Next<uint32_t>();
  const Obstacles grown = {{}, blocks.Next<Rect>()};
  index.solid = Mover(index.bounds, index.model).is_point() ? index.obstacles : grown;
  form->cell_set = {index.solid.cells(), blocks.Next<uint64_t>(), blocks.Next<uint32_t>()};
  form->locator = {blocks.Next<TileNode>(), blocks.Next<uint32_t>()};
  form->table.labels = blocks.Next<uint16_t>();
  form->table.buckets = Buckets(index.bounds, form->table.labels.size());
  if (!blocks.ok() || region_count.size() != 1) return Damaged("is malformed");
  index.region_count = region_count[0];
  const bool valid = index.region_count <= form->locator.nodes.size() * TileNode::kWidth &&
                     grown.IsValid(index.bounds) && form->cell_set.IsValid(index.bounds) &&
                     form->locator.IsValid(index.region_count) &&
                     form->table.IsValid(index.region_count);
  return valid ? absl::OkStatus() : Damaged("has malformed arrays");
}

bool HaveSameRegions(const Model& a, const Model& b) {
  return (a.diagonal == Diagonal::kSqueeze) == (b.diagonal == Diagonal::kSqueeze) &&
         a.agent == b.agent && a.radius == b.radius;
}

// `file` must start at a multiple of kAlignment.
absl::StatusOr<Index> Decode(const Array<char>& file, const ReadOptions& options) {
  GR_ASSIGN(const Header header, ReadHeader(file));
  BlockReader blocks(file);
  GR_ASSIGN(IndexSource source, ReadStableBlocks(blocks));
  const Model stored =
      std::exchange(source.model, ChooseModel(options, source.model, source.legend));
  if (header.layout_version != kLayoutVersion || !HaveSameRegions(stored, source.model)) {
    return BuildIndex(std::move(source), options.max_rooms);
  }
  auto index = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*index) = std::move(source);
  index->max_rooms = options.max_rooms;
  GR_TRY(ReadDerivedBlocks(blocks, *index));
  return IndexData::Share(std::move(index));
}

Array<char> AlignedCopy(std::span<const char> bytes) {
  struct alignas(kAlignment) Line {
    std::array<char, kAlignment> bytes;
  };
  auto lines = std::make_shared<std::vector<Line>>(bytes.size() / kAlignment + 1);
  char* copy = reinterpret_cast<char*>(lines->data());
  std::ranges::copy(bytes, copy);
  return {{copy, bytes.size()}, std::move(lines)};
}

// Maps a plain file. A pipe, a gzipped file or an empty one is read instead.
absl::StatusOr<Array<char>> Load(const std::string& path) {
  GR_ASSIGN(Input input, Input::Open(path));
  std::error_code not_regular;
  if (path == "-" || absl::EndsWithIgnoreCase(path, ".gz") ||
      std::filesystem::file_size(path, not_regular) == 0 || not_regular) {
    std::string bytes;
    GR_TRY(input.ReadRest(bytes, kMaxWholeFileBytes));
    return AlignedCopy(bytes);
  }
  namespace ipc = boost::interprocess;
  try {
    const ipc::file_mapping file(path.c_str(), ipc::read_only);
    auto region = std::make_shared<ipc::mapped_region>(file, ipc::read_only);
    return Array<char>({static_cast<const char*>(region->get_address()), region->get_size()},
                       region);
  } catch (const ipc::interprocess_exception& error) {
    return absl::UnavailableError(absl::StrCat(path, ": cannot map: ", error.what()));
  }
}

}  // namespace

absl::StatusOr<Index> ReadGri(const std::string& path, const ReadOptions& options) {
  GR_ASSIGN(const Array<char> file, Load(path));
  return At(DisplayName(path), Decode(file, options));
}

absl::StatusOr<Index> DecodeIndex(std::span<const char> bytes) {
  return Decode(AlignedCopy(bytes), {});
}

std::string EncodeIndex(const Index& index) {
  return absl::StrJoin(Encoding(IndexData::Of(index)).pieces(), "");
}

absl::Status SaveIndex(const Index& index, const std::string& path) {
  return WriteFile(path, Encoding(IndexData::Of(index)).pieces());
}

}  // namespace gridreach
