// The edited map as a file.

#include "formats/writers.h"
#include "requests/viewer/call.h"

namespace gridreach::page {
namespace {

// The command's flags for a mover, on a map without a frame. Each has a space before it.
std::string FlagsFor(const Model& model) {
  const Model plain;
  std::string flags;
  const auto add = [&](bool differs, const char* name, const auto& value) {
    if (differs) flags += fmt::format(" --{} {}", name, value);
  };
  add(model.diagonal != plain.diagonal, "diagonal", Name(model.diagonal));
  add(model.diagonal_cost != plain.diagonal_cost, "diagonal-cost", Name(model.diagonal_cost));
  add(model.agent != plain.agent, "agent", model.agent);
  add(model.radius != plain.radius, "radius", model.radius);
  return flags;
}

}  // namespace

void PutFormats(const Call& call) {
  const Facts& facts = call.facts;
  Reply& out = call.out;
  const auto put = [&](const char* extension, absl::string_view flags) {
    out.BeginRecord();
    out.Put("extension", extension).Put("flags", flags).EndRecord();
  };
  out.BeginList("formats");
  put("gri", facts.opening.in_cells == true ? " --units cells" : "");
  const Rect& bounds = facts.sheets.floors()[0];
  const bool is_only_walls = HasOnlyObstacles(facts.legend);
  if (is_only_walls) put("txt", FlagsFor(facts.model));
  if (is_only_walls && bounds.low() == Point{} && bounds.area() <= kMaxWrittenCells &&
      std::max(bounds.width(), bounds.height()) <= kMaxImageSide) {
    for (const char* extension : {"map", "png", "npy"}) put(extension, FlagsFor(facts.model));
  }
  out.EndList();
}

absl::Status AnswerDownload(const Call& call, Workspace& map) {
  GR_ASSIGN(const Index index, map.live().Snapshot());
  const std::string name = absl::StrCat("map.", call.Text("format"));
  MemoryFiles files;
  GR_TRY(Save(index, name, files));
  call.bytes = *files.Get(name);
  return absl::OkStatus();
}

}  // namespace gridreach::page
