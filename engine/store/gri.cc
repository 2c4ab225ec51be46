// Saved indexes: the map, and the derived sections that spare it a build.

#include "store/gri.h"

#include "absl/strings/str_join.h"
#include "paths/angles/angles.h"
#include "paths/sparse/sparse.h"
#include "paths/strategy.h"
#include "reach/forms/form.h"
#include "store/stable.h"

namespace gridreach {
namespace {

// Raise a version with any change to what its section holds, or to how that is searched.
constexpr SectionKind kRegions = {{'R', 'E', 'G', 'N'}, 1, 1};
constexpr SectionKind kCore = {{'C', 'O', 'R', 'E'}, 1, 1};
constexpr SectionKind kGuides = {{'A', 'N', 'G', 'L'}, 1, 1};

void WriteIndex(const IndexData& index, SectionWriter& file) {
  WriteSource(index, file);
  BlockWriter& blocks = file.Add(kRegions);
  const IndexData& flat = index.flat != nullptr ? *index.flat : index;
  blocks.AddValue(flat.form->kind());
  blocks.AddValue(flat.region_count);
  if (!index.has_point_mover()) WriteObstacles(index.solid, blocks);
  index.form->Save(blocks);
}

absl::Status ReadRegions(BlockReader& blocks, size_t file_size, IndexData& index) {
  const auto kind = blocks.NextValue<Form::Kind>();
  index.region_count = blocks.NextValue<uint32_t>();
  index.solid = index.obstacles;
  if (!index.has_point_mover()) {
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

}  // namespace

absl::StatusOr<Index> DecodeGri(const Array<char>& file, const ReadOptions& options) {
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
  index = FinishIndex(std::move(index));
  if (RuleOfCore(stored.diagonal) == RuleOfCore(index->model.diagonal)) {
    index->cache.Put(Saved<MapCore>{sections.Take(kCore)});
    index->cache.Put(Saved<Guides>{sections.Take(kGuides)});
  }
  return IndexData::Share(std::move(index));
}

Model DefaultModel(const Legend& legend) {
  if (!legend.is_globe()) return {};
  return {.diagonal = legend.has_terrain() ? Diagonal::kClear : Diagonal::kAny};
}

absl::StatusOr<Model> ChooseModel(const ReadOptions& options, const Model& stored,
                                  const Legend& legend) {
  const double radius = options.model.radius.value_or(0);
  const double cell_size =
      legend.frame ? legend.frame->CellSize(options.lengths.value_or(LengthUnit::kKilometre)) : 1;
  if (options.radius_in_cells && legend.frame && radius > 0 && radius < 1) {
    return Invalid("with `units=cells` the `radius` counts cells too, and ", radius,
                   " is a point; in the map's units it would be ", radius / cell_size, " cells");
  }
  return options.model.Over(stored, options.radius_in_cells ? 1 : cell_size);
}

absl::StatusOr<Index> DecodeIndex(std::span<const char> bytes) {
  AlignedBytes copy;
  std::ranges::copy(bytes, copy.Resize(bytes.size()).begin());
  return DecodeGri(std::move(copy).Finish(bytes.size()), {});
}

std::string EncodeIndex(const Index& index) {
  SectionWriter file;
  WriteIndex(IndexData::Of(index), file);
  return absl::StrJoin(file.Finish(), "");
}

absl::Status SendGri(const Index& index, ByteSink sink) {
  const IndexData& data = IndexData::Of(index);
  SectionWriter file;
  WriteIndex(data, file);
  const bool has_core = !data.legend.is_globe() || data.model.diagonal == Diagonal::kAny;
  if (has_core && !data.legend.has_terrain() && !IsScattered(*ViewOf(index))) {
    const absl::StatusOr<const MapCore*> map = data.Derived<MapCore>();
    if (map.ok()) (*map)->core.Save(file.Add(kCore));
    if (map.ok() && data.model.diagonal == Diagonal::kAny)
      GR_TRY(SaveGuides(data, file.Add(kGuides)));
    // A map that has too many rooms for paths can still be asked what reaches what.
    if (!absl::IsResourceExhausted(map.status())) GR_TRY(map.status());
  }
  for (const absl::string_view piece : file.Finish()) GR_TRY(sink(piece));
  return absl::OkStatus();
}

}  // namespace gridreach
