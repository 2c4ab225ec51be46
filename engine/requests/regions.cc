#include "base/progress.h"
#include "requests/question.h"

namespace gridreach {
namespace {

void PutRegion(Reply& out, int64_t number, const Region& region) {
  out.BeginRecord();
  if (out.is_json()) {
    out.Put("region", number).Put("cells", region.cells);
    out.Put("bounds", region.bounds).Put("sample", region.sample);
  } else {
    out << "region " << number << ": " << Counted{region.cells, "cell"} << ", bounds "
        << region.bounds << ", sample " << region.sample;
  }
  out.EndRecord();
}

void PutSummary(Reply& out, std::span<const Region> regions) {
  constexpr int64_t kShown = 10;
  int64_t cells = 0;
  for (const Region& region : regions) cells += region.cells;
  out << Counted{std::ssize(regions), "region"} << ", " << Counted{cells, "free cell"} << '\n';
  for (int64_t i = 0; i < std::min<int64_t>(kShown, std::ssize(regions)); ++i) {
    PutRegion(out << "  ", i, regions[i]);
  }
  if (std::ssize(regions) > kShown) {
    out << "  and " << regions.size() - kShown << out.Spelled(" more; `json` lists them all\n");
  }
}

Verdict PutRegionAt(Reply& out, const Index& index, std::span<const Region> regions, Point at) {
  GR_ASSIGN(const std::vector<int64_t> ids, index.RegionIds({&at, 1}));
  if (ids[0] >= 0) {
    PutRegion(out, ids[0], regions[ids[0]]);
    return true;
  }
  const char* status = index.bounds().Contains(at) ? "blocked" : "outside";
  out.BeginRecord();
  if (out.is_json()) {
    out.Put("region", -1).Put("status", status);
  } else {
    out << status << ": " << at << " is in no region";
  }
  out.EndRecord();
  return false;
}

absl::Status SaveLabels(const Question& question, const Index& index) {
  GR_ASSIGN(const Rect window, question.ArrayWindow());
  const Stage stage("save");
  const auto fill = [&](const Rect& part, std::span<int32_t> labels) {
    return index.Labels(part, labels, question.threads());
  };
  GR_TRY(
      SaveInt32Array(window, index.legend(), fill, *question.request.output, question.map.files()));
  stage.End(window.area(), "cells");
  return absl::OkStatus();
}

}  // namespace

Verdict AnswerRegions(const Question& question) {
  const Request& request = question.request;
  Reply& out = question.out;
  std::optional<Point> at;
  if (request.at) {
    GR_ASSIGN(at, At("`at`", question.units().ParseCell(*request.at)));
  }
  GR_ASSIGN(const Index index, question.index());
  const Stage stage("measure");
  GR_ASSIGN(const std::span<const Region> regions, index.Regions());
  stage.End(regions.size(), "regions");
  if (request.output) GR_TRY(SaveLabels(question, index));
  if (request.output == "-") return true;
  if (at) return PutRegionAt(out, index, regions, *at);
  if (!out.is_json()) {
    PutSummary(out, regions);
    return true;
  }
  out.BeginList("regions");
  for (int64_t i = 0; i < std::ssize(regions); ++i) {
    PutRegion(out, i, regions[i]);
    GR_TRY(out.FlushIfLong());
  }
  out.EndList();
  return true;
}

}  // namespace gridreach
