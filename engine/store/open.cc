// Opens and saves a map by its file's name, as a saved index or in any other format.

#include <array>

#include "base/progress.h"
#include "base/size.h"
#include "formats/fit_options.h"
#include "formats/links.h"
#include "store/gri.h"

namespace gridreach {
namespace {

void NoteFile(const ReadOptions& options, const std::string& path, Format rewritable_as,
              Files& files) {
  if (options.report != nullptr) options.report->AddFile(path, rewritable_as, files);
}

// It is read, not mapped, so that nothing done to the file afterwards can reach the index.
absl::StatusOr<Array<char>> ReadAligned(const std::string& path, Files& files) {
  constexpr int64_t kLeastRoom = 1 << 16;
  GR_ASSIGN(Input input, Input::Open(files, path));
  AlignedBytes bytes;
  size_t size = 0;
  for (int64_t room = std::max(input.least_left() + 1, kLeastRoom);; room *= 2) {
    GR_ASSIGN(const size_t added, input.Read(bytes.Resize(ToSize(room)).subspan(size)));
    size += added;
    if (std::cmp_less(size, room)) return std::move(bytes).Finish(size);
    if (size > kMaxWholeFileBytes) {
      return OverLimit(input.name(), ": a piped or gzipped index is limited to ",
                       kMaxWholeFileBytes, " bytes");
    }
  }
}

absl::StatusOr<Index> OpenSaved(const std::string& path, const ReadOptions& options, Files& files) {
  GR_TRY(CheckOptions(path, std::array{Format::kIndex}, options));
  const Stage stage("open");
  GR_ASSIGN(const Array<char> file, ReadAligned(path, files));
  GR_ASSIGN(Index index, At(DisplayName(path), DecodeGri(file, options)));
  if (options.bounds && *options.bounds != index.bounds()) {
    return At(DisplayName(path), OwnBoundsError(index.bounds()));
  }
  if (options.surface && (*options.surface == Surface::kGlobe) != index.legend().is_globe()) {
    return Invalid(DisplayName(path), ": the index is not on that `surface`; give it when making ",
                   "the index");
  }
  stage.End(index.obstacle_count(), "obstacles");
  return index;
}

// The file alone, with nothing laid on top. A saved index sets `stored` to its model.
absl::StatusOr<DecodedMap> ReadOne(const std::string& path, Role role, ReadRun& run,
                                   std::optional<Model>* stored = nullptr) {
  const ReadOptions& all = run.options;
  const ReadOptions limits = {.max_rooms = all.max_rooms, .threads = all.threads};
  const ReadOptions& options = role == Role::kFirst ? all : limits;
  if (role != Role::kFirst) NoteFile(all, path, Format::kAuto, run.files);
  if (FormatOf(path, options) == Format::kIndex) {
    GR_ASSIGN(const Index index, OpenSaved(path, options, run.files));
    if (stored != nullptr) *stored = index.model();
    run.formats.push_back(Format::kIndex);
    return DecodedMap{.map = index.ToMap(),
                      .format = Format::kIndex,
                      .is_whole_file = true,
                      .crs = Crs::Of(index.legend())};
  }
  const Stage stage("read");
  GR_ASSIGN(DecodedMap decoded, ReadMapFile(path, role, run));
  run.formats.push_back(decoded.format);
  if (role == Role::kFirst) stage.End(decoded.map.obstacle_count(), "obstacles");
  return decoded;
}

absl::StatusOr<std::vector<Map>> ReadFloors(ReadRun& run) {
  std::vector<Map> floors;
  for (const std::string& name : run.options.floors) {
    GR_ASSIGN(DecodedMap floor, ReadOne(name, Role::kFloor, run));
    GR_TRY(At(DisplayName(name), CheckSameCrs(run.first->crs, floor.crs, name, floor.format)));
    floors.push_back(std::move(floor.map));
  }
  return floors;
}

// Those of `add`, `clear` and `terrain`. They change the ground floor alone.
absl::Status LayOtherFiles(DecodedMap& first, ReadRun& run) {
  const ReadOptions& options = run.options;
  if (first.map.legend().floors && HasOtherFiles(options)) {
    return Invalid(DisplayName(run.first_path),
                   ": this index has floors, so `add`, `clear`, `terrain` and `floor` must be "
                   "given when making it");
  }
  for (const std::string& name : options.add) {
    GR_ASSIGN(const DecodedMap added, ReadOne(name, Role::kLaid, run));
    GR_TRY(At(DisplayName(name), LayOver(first, added, options.clip)));
  }
  for (const std::string& name : options.clear) {
    GR_ASSIGN(const DecodedMap cleared, ReadOne(name, Role::kLaid, run));
    GR_TRY(At(DisplayName(name), ClearFrom(first, cleared, options)));
  }
  if (options.terrain.empty()) return absl::OkStatus();
  NoteFile(options, options.terrain, Format::kAuto, run.files);
  return LayTerrain(first, run);
}

void NoteMap(const ReadOptions& options, const std::string& path, Format format, bool is_whole_file,
             Files& files) {
  NoteFile(options, path, is_whole_file ? format : Format::kAuto, files);
  if (options.report != nullptr) options.report->format = format;
}

}  // namespace

absl::StatusOr<MapFile> ReadMap(const std::string& path, const ReadOptions& options, Files& files) {
  std::optional<Model> model;
  ReadRun run = {.options = options, .files = files, .first_path = path};
  GR_ASSIGN(DecodedMap first, ReadOne(path, Role::kFirst, run, &model));
  run.first = &first;
  NoteMap(options, path, first.format, first.is_whole_file, files);
  GR_ASSIGN(std::vector<Map> floors, ReadFloors(run));
  GR_TRY(LayOtherFiles(first, run));
  GR_TRY(CheckOptions(path, run.formats, options));
  GR_TRY(At(DisplayName(path), run.layers.CheckAllFound()));
  GR_TRY(At(DisplayName(path), run.CheckMarksFound()));
  if (!floors.empty()) {
    floors.insert(floors.begin(), std::move(first.map));
    GR_ASSIGN(first.map, Map::Stack(floors));
  }
  if (options.links) {
    NoteFile(options, *options.links, Format::kAuto, files);
    GR_TRY(ReadLinks(*options.links, options, first.map, files));
  }
  if (!model) {
    GR_ASSIGN(model, ChooseModel(options, DefaultModel(first.map.legend()), first.map.legend()));
  }
  return MapFile{std::move(first.map), *model};
}

absl::StatusOr<MapFile> DecodeMap(std::string bytes, const ReadOptions& options) {
  MemoryFiles files;
  files.Put("the map", std::move(bytes));
  return ReadMap("the map", options, files);
}

absl::StatusOr<Index> OpenIndex(const std::string& path, const ReadOptions& options, Files& files) {
  if (FormatOf(path, options) == Format::kIndex && !HasOtherFiles(options) && !options.links) {
    NoteMap(options, path, Format::kIndex, /*is_whole_file=*/true, files);
    return OpenSaved(path, options, files);
  }
  GR_ASSIGN(const MapFile file, ReadMap(path, options, files));
  return Index::Build(file.map, file.model, options.max_rooms, options.threads);
}

absl::Status SaveIndex(const Index& index, const std::string& path, Files& files) {
  return WriteStream(files, path, [&](ByteSink sink) { return SendGri(index, sink); });
}

absl::Status Save(const Index& index, const std::string& path, Files& files) {
  return FormatOfName(path) == Format::kIndex ? SaveIndex(index, path, files)
                                              : SaveMap(index.ToMap(), path, files);
}

}  // namespace gridreach
