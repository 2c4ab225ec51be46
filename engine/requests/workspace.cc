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

Request Workspace::NewRequest(Op op) const {
  Request request = {
      .op = op, .search = opening_.PathOptionsIn(units_), .in_cells = opening_.in_cells};
  request.read.threads = opening_.read.threads;
  request.read.lengths = opening_.read.lengths;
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
