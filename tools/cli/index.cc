#include "base/progress.h"
#include "flags.h"
#include "formats/readers.h"

namespace gridreach::cli {
namespace {

absl::StatusOr<Exit> Run(const Arguments& arguments, Output&) {
  // The extension is how the file will be recognised, and it keeps a slip from overwriting a map.
  const std::string path = arguments.Text("--output");
  if (FormatOfName(path) != Format::kIndex && (path != "-" || Output::IsTerminal())) {
    return Invalid("give -o and a file name that ends in .gri");
  }
  GR_ASSIGN(const OpenedMap map, OpenMap(arguments));
  const Stage stage("save");
  GR_TRY(SaveIndex(map.index, path));
  stage.End(map.index.obstacle_count(), "obstacles");
  return Exit::kYes;
}

}  // namespace

Command IndexCommand() {
  return {
      "index",
      "Save a map's index, which every command opens much faster",
      MapArgument(),
      {{"Output", {{"--output", "FILE.gri", "Where to write it"}}}, ModelFlags(), MapFlags()},
      {"index map.txt -o map.gri", "index office.yaml --radius 0.3 --diagonal clear -o office.gri"},
      Run};
}

}  // namespace gridreach::cli
