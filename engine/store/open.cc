// Opens and saves a map by its file's name, as a saved index or in any other format.

#include "base/progress.h"
#include "formats/readers.h"
#include "store/gri.h"

namespace gridreach {
namespace {

void NoteFile(const ReadOptions& options, const std::string& path, Format rewritable_as) {
  if (options.report != nullptr) options.report->AddFile(path, rewritable_as);
}

// Whether saving the map in its file's format gives the same kind of file, with nothing lost.
bool IsRewritable(Format format, const ReadOptions& options) {
  return format == Format::kIndex ||
         (format == Format::kList && options.columns.empty() && !options.invert && !options.clip);
}

absl::StatusOr<Index> OpenSaved(const std::string& path, const ReadOptions& options) {
  GR_TRY(CheckOptions(path, Format::kIndex, options));
  const Stage stage("open");
  GR_ASSIGN(Index index, ReadGri(path, options));
  if (options.bounds && *options.bounds != index.bounds()) {
    return At(DisplayName(path), OwnBoundsError(index.bounds()));
  }
  stage.End(index.obstacle_count(), "obstacles");
  return index;
}

// The file alone, with nothing laid on top.
absl::StatusOr<MapFile> ReadOne(const std::string& path, const ReadOptions& options, Format& format,
                                const Map* below) {
  format = FormatOf(path, options);
  if (format == Format::kIndex) {
    GR_ASSIGN(const Index index, OpenSaved(path, options));
    return MapFile{index.ToMap(), index.model()};
  }
  const Stage stage("read");
  GR_ASSIGN(Map map, ReadMapFile(path, options, format, below));
  stage.End(map.obstacle_count(), "obstacles");
  GR_ASSIGN(const Model model, ChooseModel(options, {}, map.legend()));
  return MapFile{std::move(map), model};
}

absl::Status AddMap(Map& map, const std::string& path, const ReadOptions& options) {
  ReadOptions own = {
      .max_rooms = options.max_rooms, .threads = options.threads, .report = options.report};
  if (FormatOfName(path) != Format::kIndex) {
    own.clip = options.clip;
    own.unknown_is_free = options.unknown_is_free;
    own.cover = options.cover;
  }
  Format format = Format::kAuto;
  GR_ASSIGN(const MapFile added, ReadOne(path, own, format, &map));
  NoteFile(options, path, Format::kAuto);
  return At(DisplayName(path), LayOver(map, added.map, format, options.clip));
}

absl::Status AddTerrain(Map& map, const ReadOptions& options) {
  const std::optional<Frame> frame = options.terrain_in_cells ? std::nullopt : map.legend().frame;
  GR_ASSIGN(const std::vector<Zone> zones,
            ReadZones(options.terrain, map.bounds(), frame, options.clip));
  NoteFile(options, options.terrain, Format::kAuto);
  return map.legend().AddZones(map.bounds(), zones);
}

void NoteMap(const ReadOptions& options, const std::string& path, Format format) {
  NoteFile(options, path, IsRewritable(format, options) ? format : Format::kAuto);
  if (options.report != nullptr) options.report->format = format;
}

}  // namespace

absl::StatusOr<MapFile> ReadMap(const std::string& path, const ReadOptions& options) {
  Format format = Format::kAuto;
  GR_ASSIGN(MapFile file, ReadOne(path, options, format, nullptr));
  NoteMap(options, path, format);
  for (const std::string& added : options.add) GR_TRY(AddMap(file.map, added, options));
  if (!options.terrain.empty()) GR_TRY(AddTerrain(file.map, options));
  return file;
}

absl::StatusOr<Index> OpenIndex(const std::string& path, const ReadOptions& options) {
  if (FormatOf(path, options) == Format::kIndex && options.add.empty() && options.terrain.empty()) {
    NoteMap(options, path, Format::kIndex);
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
