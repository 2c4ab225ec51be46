#include "answers.h"
#include "base/progress.h"

namespace gridreach::cli {
namespace {

void PutSummary(Text& out, const Units& units, std::span<const Region> regions) {
  constexpr size_t kShown = 10;
  int64_t cells = 0;
  for (const Region& region : regions) cells += region.cells;
  PutCount(out, std::ssize(regions), "region");
  PutCount(out << ", ", cells, "free cell");
  out << '\n';
  for (size_t i = 0; i < std::min(kShown, regions.size()); ++i) {
    PutCount(out << "  region " << i << ": ", regions[i].cells, "cell");
    units.Put(out << ", bounds ", regions[i].bounds);
    units.Put(out << ", sample ", regions[i].sample);
    out << '\n';
  }
  if (regions.size() > kShown) {
    out << "  and " << regions.size() - kShown << " more; --json lists them all\n";
  }
}

absl::StatusOr<Exit> Run(const Arguments& arguments, Output& out) {
  GR_ASSIGN(const OpenedMap map, OpenMap(arguments));
  const Stage stage("measure");
  GR_ASSIGN(const std::span<const Region> regions, map.index.Regions());
  stage.End(regions.size(), "regions");
  if (!arguments.Has("--json")) {
    PutSummary(out, map.units, regions);
    return Exit::kYes;
  }
  for (size_t i = 0; i < regions.size(); ++i) {
    out << R"({"region":)" << i << R"(,"cells":)" << regions[i].cells;
    map.units.PutJson(out << R"(,"bounds":)", regions[i].bounds);
    map.units.PutJson(out << R"(,"sample":)", regions[i].sample);
    out << "}\n";
    GR_TRY(out.FlushIfLong());
  }
  return Exit::kYes;
}

}  // namespace

Command RegionsCommand() {
  return {"regions",
          "List the connected regions, largest first",
          MapArgument(),
          {{"Output", {JsonFlag()}}, ModelFlags(), MapFlags()},
          {"regions map.txt", "regions plan.png --agent 12 --json"},
          Run};
}

}  // namespace gridreach::cli
