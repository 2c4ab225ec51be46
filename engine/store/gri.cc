// Saved indexes: the map, and the derived sections that spare it a build.

#include "store/gri.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "base/buffer.h"
#include "formats/readers.h"
#include "map/mover.h"
#include "paths/sparse/sparse.h"
#include "paths/strategy.h"
#include "reach/forms/form.h"
#include "store/stable.h"

namespace gridreach {
namespace {

// Raise a version with any change to what its section holds, or to how that is searched.
constexpr SectionKind kRegions = {{'R', 'E', 'G', 'N'}, 1, 1};
constexpr SectionKind kCore = {{'C', 'O', 'R', 'E'}, 1, 1};

void WriteIndex(const IndexData& index, SectionWriter& file) {
  WriteSource(index, file);
  BlockWriter& blocks = file.Add(kRegions);
  blocks.AddValue(index.form->kind());
  blocks.AddValue(index.region_count);
  if (!Mover(index.bounds, index.model).is_point()) WriteObstacles(index.solid, blocks);
  index.form->Save(blocks);
}

absl::Status ReadRegions(BlockReader& blocks, size_t file_size, IndexData& index) {
  const auto kind = blocks.NextValue<Form::Kind>();
  index.region_count = blocks.NextValue<uint32_t>();
  index.solid = index.obstacles;
  if (!Mover(index.bounds, index.model).is_point()) {
    GR_ASSIGN(index.solid, ReadObstacles(blocks, index.bounds));
  }
  if (kind == Form::Kind::kBits) index.form = LoadBits(blocks, index);
  if (kind == Form::Kind::kRuns) index.form = LoadRuns(blocks, index);
  if (kind == Form::Kind::kRooms) index.form = LoadRooms(blocks, index);
  return index.form != nullptr && index.region_count < file_size ? absl::OkStatus()
                                                                 : Damaged("has malformed arrays");
}

bool HaveSameRegions(const Model& a, const Model& b) {
  return (a.diagonal == Diagonal::kSqueeze) == (b.diagonal == Diagonal::kSqueeze) &&
         a.agent == b.agent && a.radius == b.radius;
}

// `file` must start at a multiple of kBlockAlignment.
absl::StatusOr<Index> Decode(const Array<char>& file, const ReadOptions& options) {
  GR_ASSIGN(const uint32_t version, VersionOf(file));
  GR_ASSIGN(SectionReader sections, version == 1 ? SectionReader() : SectionReader::Open(file));
  GR_ASSIGN(IndexSource source, version == 1 ? ReadVersion1(file) : ReadSource(sections));
  const Model stored = source.model;
  GR_ASSIGN(source.model, ChooseModel(options, stored, source.legend));
  std::optional<BlockReader> regions = sections.Take(kRegions);
  if (!regions || !HaveSameRegions(stored, source.model))
    return BuildIndex(std::move(source), options.max_rooms, options.threads);

  auto index = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*index) = std::move(source);
  index->max_rooms = options.max_rooms;
  index->threads = options.threads;
  GR_TRY(ReadRegions(*regions, file.size(), *index));
  if (std::optional<BlockReader> blocks = sections.Take(kCore);
      blocks && stored.diagonal == index->model.diagonal) {
    std::optional<Core> core = Core::Load(*blocks, index->bounds, stored.diagonal);
    if (!core) return Damaged("has malformed arrays");
    index->cache.Put(MapCore{*std::move(core)});
  }
  return IndexData::Share(std::move(index));
}

// Bytes that start at a multiple of kBlockAlignment.
class AlignedBytes {
 public:
  std::span<char> Resize(size_t size) {
    lines_.resize(size / kBlockAlignment + 1);
    return {reinterpret_cast<char*>(lines_.data()), size};
  }
  Array<char> Finish(size_t size) && {
    const std::span<char> bytes = Resize(size);
    return {bytes, std::make_shared<Buffer<Line>>(std::move(lines_))};
  }

 private:
  struct alignas(kBlockAlignment) Line {
    std::array<char, kBlockAlignment> bytes;
  };

  Buffer<Line> lines_;
};

// It is read, not mapped, so that nothing done to the file afterwards can reach the index.
absl::StatusOr<Array<char>> Load(const std::string& path) {
  constexpr size_t kFirstPiece = 1 << 16;
  GR_ASSIGN(Input input, Input::Open(path));
  std::error_code not_regular;
  const size_t expected = std::filesystem::file_size(path, not_regular);
  AlignedBytes bytes;
  for (size_t size = 0, room = not_regular ? kFirstPiece : expected + 1;; room *= 2) {
    GR_ASSIGN(const size_t added, input.Read(bytes.Resize(room).subspan(size)));
    size += added;
    if (size < room) return std::move(bytes).Finish(size);
    if (size > kMaxWholeFileBytes)
      return OverLimit(input.name(), ": a piped or gzipped index is limited to ",
                       kMaxWholeFileBytes, " bytes");
  }
}

}  // namespace

absl::StatusOr<Index> ReadGri(const std::string& path, const ReadOptions& options) {
  GR_ASSIGN(const Array<char> file, Load(path));
  return At(DisplayName(path), Decode(file, options));
}

absl::StatusOr<Index> DecodeIndex(std::span<const char> bytes) {
  AlignedBytes copy;
  std::ranges::copy(bytes, copy.Resize(bytes.size()).begin());
  return Decode(std::move(copy).Finish(bytes.size()), {});
}

std::string EncodeIndex(const Index& index) {
  SectionWriter file;
  WriteIndex(IndexData::Of(index), file);
  return absl::StrJoin(file.Finish(), "");
}

absl::Status SaveIndex(const Index& index, const std::string& path) {
  const IndexData& data = IndexData::Of(index);
  SectionWriter file;
  WriteIndex(data, file);
  if (!data.legend.has_terrain() && !IsScattered(*ViewOf(index))) {
    const absl::StatusOr<const MapCore*> map = data.Derived<MapCore>();
    if (map.ok()) (*map)->core.Save(file.Add(kCore));
    // A map that has too many rooms for paths can still be asked what reaches what.
    if (!absl::IsResourceExhausted(map.status())) GR_TRY(map.status());
  }
  return WriteFile(path, file.Finish());
}

}  // namespace gridreach
