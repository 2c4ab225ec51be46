// Opens and saves a map by its file's name, as a saved index or in any other format.

#include "base/progress.h"
#include "formats/readers.h"

namespace gridreach {

absl::StatusOr<MapFile> ReadMap(const std::string& path, const ReadOptions& options) {
  if (FormatOf(path, options) == Format::kIndex) {
    GR_ASSIGN(const Index index, OpenIndex(path, options));
    return MapFile{index.ToMap(), index.model()};
  }
  const Stage stage("read");
  GR_ASSIGN(Map map, ReadMapFile(path, options));
  stage.End(map.obstacle_count(), "obstacles");
  const Model model = ChooseModel(options, {}, map.legend());
  return MapFile{std::move(map), model};
}

absl::StatusOr<Index> OpenIndex(const std::string& path, const ReadOptions& options) {
  if (FormatOf(path, options) != Format::kIndex) {
    GR_ASSIGN(const MapFile file, ReadMap(path, options));
    return Index::Build(file.map, file.model, options.max_rooms);
  }
  GR_TRY(CheckOptions(path, Format::kIndex, options));
  const Stage stage("open");
  GR_ASSIGN(Index index, ReadGri(path, options));
  if (options.report != nullptr) options.report->AddFile(path, Format::kIndex);
  if (options.bounds && *options.bounds != index.bounds()) {
    return At(DisplayName(path), OwnBoundsError(index.bounds()));
  }
  stage.End(index.obstacle_count(), "obstacles");
  return index;
}

absl::Status Save(const Index& index, const std::string& path) {
  return FormatOfName(path) == Format::kIndex ? SaveIndex(index, path)
                                              : SaveList(index.ToMap(), path);
}

}  // namespace gridreach
