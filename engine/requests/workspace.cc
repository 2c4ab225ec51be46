#include "requests/workspace.h"

#include "base/status.h"

namespace gridreach {

ModelChoice MovementOf(const Request& request) {
  ModelChoice choice = request.read.model;
  const auto& file = request.op == Op::kPairs ? request.output : request.queries.file;
  if (!choice.diagonal && file && QueryReader::IsScenario(*file)) {
    choice.diagonal = Diagonal::kClear;
  }
  return choice;
}

absl::StatusOr<std::unique_ptr<Workspace>> Workspace::Open(const Request& request, Files& files) {
  ReadReport report;
  ReadOptions options = request.read;
  options.model = MovementOf(request);
  options.report = &report;
  GR_ASSIGN(const Index index, OpenIndex(request.subject, options, files));
  GR_ASSIGN(const Units units, Units::Of(index.legend(), request.in_cells, request.read.lengths));
  return std::make_unique<Workspace>(request, std::move(report), units, index, files);
}

absl::StatusOr<Request> Workspace::NewRequest(
    Op op, absl::FunctionRef<absl::Status(Request&)> set_options) const {
  Request request = {.op = op, .search = opening_.search, .in_cells = opening_.in_cells};
  request.read.threads = opening_.read.threads;
  request.read.lengths = opening_.read.lengths;
  constexpr double kNotGiven = -1;
  const double by_default = std::exchange(request.search.turns.cost, kNotGiven);
  GR_TRY(set_options(request));
  if (request.search.turns.cost != kNotGiven) return request;
  // The default is in the session's units, and the request may have its own.
  GR_ASSIGN(const Units own, Units::Of(legend(), request.in_cells, request.read.lengths));
  request.search.turns.cost = by_default * (own.cell_size() / units_.cell_size());
  return request;
}

absl::StatusOr<LiveIndex*> Workspace::For(const Model& model) {
  if (model == live_.model()) return &live_;
  if (!other_model_ || other_version_ != live_.version()) {
    GR_ASSIGN(const Index index, live_.Snapshot());
    other_model_.emplace(index);
    other_version_ = live_.version();
  }
  GR_TRY(other_model_->SetModel(model));
  return &*other_model_;
}

absl::StatusOr<Index> Workspace::IndexFor(const Model& model) {
  GR_ASSIGN(LiveIndex* const map, For(model));
  return map->Snapshot();
}

absl::Status Workspace::CheckMayNameFiles() const {
  if (opening_.op == Op::kLive) return absl::OkStatus();
  return Invalid("in this session, no request can name a file");
}

absl::Status Workspace::Save(const std::string& path) {
  GR_TRY(report_.CheckMapOutput(path, files_));
  GR_ASSIGN(const Index index, IndexFor(model()));
  const bool loses =
      (index.legend().groups || index.legend().links) && FormatOfName(path) != Format::kIndex;
  if (loses) GR_TRY(At("only a .gri holds groups and links", report_.CheckOutput(path, files_)));
  return gridreach::Save(index, path, files_);
}

}  // namespace gridreach
