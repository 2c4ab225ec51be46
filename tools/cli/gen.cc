#include "base/progress.h"
#include "flags.h"
#include "gridreach/generate.h"
#include "text/fields.h"

namespace gridreach::cli {
namespace {

absl::StatusOr<Exit> Run(const Arguments& arguments, Output&) {
  if (!arguments.Has("--size")) return Invalid("--size is missing, such as --size 100000x100000");
  Rect bounds;
  GR_TRY(arguments.Read("--size", bounds, ParseSize));
  GenerateOptions options = {
      .width = bounds.x2 + 1, .height = bounds.y2 + 1, .transpose = arguments.Has("--transpose")};
  GR_TRY(arguments.Read("--count", options.count, Between(int64_t{0}, kMaxObstacles)));
  GR_TRY(arguments.Read("--seed", options.seed, Between(int64_t{0}, INT64_MAX)));
  const Stage stage("generate");
  GR_ASSIGN(const Map map, Generate(arguments.Text("KIND"), options));
  stage.End(map.obstacle_count(), "obstacles");
  GR_TRY(SaveList(map, arguments.Text("--output", "-")));
  return Exit::kYes;
}

}  // namespace

Command GenCommand() {
  return {"gen",
          "Write a test map as an obstacle list",
          {"KIND", "", "scatter, blocks, rings, clusters, comb, serpentine or maze"},
          {{"Map",
            {{"--size", "WxH", "The size of the grid"},
             {"--count", "N", "Random cells; or blocks, comb walls, or maze corridors a side"},
             {"--seed", "S", "The same seed gives the same map everywhere (default: 1)"},
             {"--transpose", "", "Swap the pattern's x and y"},
             {"--output", "FILE", "Where to write it (default: standard output)"}}}},
          {"gen scatter --size 100000x100000 --count 1000000 -o map.txt",
           "gen maze --size 41x21 --count 8 --seed 7"},
          Run};
}

}  // namespace gridreach::cli
