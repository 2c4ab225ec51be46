// Opens and saves a map by its file's name, as a saved index or in any other format.

#include <array>

#include "base/progress.h"
#include "formats/readers.h"
#include "store/gri.h"

namespace gridreach {
namespace {

void NoteFile(const ReadOptions& options, const std::string& path, Format rewritable_as) {
  if (options.report != nullptr) options.report->AddFile(path, rewritable_as);
}

absl::StatusOr<Index> OpenSaved(const std::string& path, const ReadOptions& options) {
  GR_TRY(CheckOptions(path, std::array{Format::kIndex}, options));
  const Stage stage("open");
  GR_ASSIGN(Index index, ReadGri(path, options));
  if (options.bounds && *options.bounds != index.bounds()) {
    return At(DisplayName(path), OwnBoundsError(index.bounds()));
  }
  stage.End(index.obstacle_count(), "obstacles");
  return index;
}

// The file alone, with nothing laid on top. A saved index sets `stored` to its model.
absl::StatusOr<DecodedMap> ReadOne(const std::string& path, const ReadOptions& options,
                                   std::optional<Model>& stored) {
  if (FormatOf(path, options) == Format::kIndex) {
    GR_ASSIGN(const Index index, OpenSaved(path, options));
    stored = index.model();
    return DecodedMap{.map = index.ToMap(), .format = Format::kIndex, .is_whole_file = true};
  }
  const Stage stage("read");
  GR_ASSIGN(DecodedMap decoded, ReadMapFile(path, options, nullptr));
  stage.End(decoded.map.obstacle_count(), "obstacles");
  return decoded;
}

absl::StatusOr<DecodedMap> ReadAdded(const std::string& path, const ReadOptions& options,
                                     const DecodedMap& first) {
  NoteFile(options, path, Format::kAuto);
  if (FormatOfName(path) != Format::kIndex) {
    const Stage stage("read");
    return ReadMapFile(path, options, &first);
  }
  std::optional<Model> unused;
  return ReadOne(path, {.max_rooms = options.max_rooms, .threads = options.threads}, unused);
}

absl::Status AddTerrain(Map& map, const ReadOptions& options) {
  const std::optional<Frame> frame = options.terrain_in_cells ? std::nullopt : map.legend().frame;
  GR_ASSIGN(const std::vector<Zone> zones,
            ReadZones(options.terrain, map.bounds(), frame, options.clip));
  NoteFile(options, options.terrain, Format::kAuto);
  return map.legend().AddZones(map.bounds(), zones);
}

void NoteMap(const ReadOptions& options, const std::string& path, Format format,
             bool is_whole_file) {
  NoteFile(options, path, is_whole_file ? format : Format::kAuto);
  if (options.report != nullptr) options.report->format = format;
}

}  // namespace

absl::StatusOr<MapFile> ReadMap(const std::string& path, const ReadOptions& options) {
  std::optional<Model> model;
  GR_ASSIGN(DecodedMap first, ReadOne(path, options, model));
  NoteMap(options, path, first.format, first.is_whole_file);
  if (!model) {
    GR_ASSIGN(model, ChooseModel(options, {}, first.map.legend()));
  }
  std::vector<Format> formats = {first.format};
  for (const std::string& name : options.add) {
    GR_ASSIGN(const DecodedMap added, ReadAdded(name, options, first));
    GR_TRY(At(DisplayName(name), LayOver(first, added, options.clip)));
    formats.push_back(added.format);
  }
  GR_TRY(CheckOptions(path, formats, options));
  if (!options.terrain.empty()) GR_TRY(AddTerrain(first.map, options));
  return MapFile{std::move(first.map), *model};
}

absl::StatusOr<Index> OpenIndex(const std::string& path, const ReadOptions& options) {
  if (FormatOf(path, options) == Format::kIndex && options.add.empty() && options.terrain.empty()) {
    NoteMap(options, path, Format::kIndex, /*is_whole_file=*/true);
    return OpenSaved(path, options);
  }
  GR_ASSIGN(const MapFile file, ReadMap(path, options));
  return Index::Build(file.map, file.model, options.max_rooms, options.threads);
}

absl::Status Save(const Index& index, const std::string& path) {
  return FormatOfName(path) == Format::kIndex ? SaveIndex(index, path)
                                              : SaveMap(index.ToMap(), path);
}

}  // namespace gridreach
