#include "requests/workspace.h"

#include "base/status.h"
#include "map/checks.h"

namespace gridreach {
namespace {

absl::Status ApplyTo(LiveIndex& live, const Edit& edit) {
  if (edit.op == Op::kCost) {
    const Zone zone = {edit.rect, edit.cost};
    if (live.bounds().Overlaps(zone.rect)) return live.AddZones({&zone, 1});
    return Invalid("the zone ", ToString(zone.rect), " is outside the bounds ",
                   ToString(live.bounds()));
  }
  return edit.op == Op::kBlock ? live.Block(edit.rect) : live.Clear(edit.rect);
}

}  // namespace

ModelChoice MovementOf(const Request& request) {
  ModelChoice choice = request.read.model;
  const auto& file = request.op == Op::kPairs ? request.output : request.queries.file;
  if (!choice.diagonal && file && QueryReader::IsScenario(*file)) {
    choice.diagonal = Diagonal::kClear;
  }
  return choice;
}

absl::StatusOr<std::unique_ptr<Workspace>> Workspace::Open(const Request& request) {
  auto map = std::make_unique<Workspace>();
  map->opening_ = request;
  ReadOptions options = request.read;
  options.model = MovementOf(request);
  options.report = &map->report_;
  if (request.op == Op::kLive) {
    GR_ASSIGN(const MapFile file, ReadMap(request.subject, options));
    GR_ASSIGN(map->live_, LiveIndex::Build(file.map, file.model, options.max_rooms));
  } else {
    GR_ASSIGN(map->index_, OpenIndex(request.subject, options));
  }
  GR_ASSIGN(map->units_, Units::Of(map->legend(), request.in_cells));
  return map;
}

absl::StatusOr<Index> Workspace::WithModel(const Index& index, const Model& model) const {
  if (index.model() == model) return index;
  return Index::Build(index.ToMap(), model, opening_.read.max_rooms, opening_.read.threads);
}

absl::StatusOr<LiveIndex> Workspace::MakeLive(const Index& index) const {
  return LiveIndex::Build(index.ToMap(), model(), opening_.read.max_rooms);
}

absl::Status Workspace::GoLive() {
  if (live_) return absl::OkStatus();
  GR_ASSIGN(live_, MakeLive(*index_));
  index_.reset();
  return absl::OkStatus();
}

void Workspace::NoteChange() {
  ++version_;
  other_model_.reset();
  finder_.reset();
}

absl::StatusOr<Index> Workspace::IndexFor(const Model& model) {
  if (other_model_ && other_model_->model() == model) return *other_model_;
  GR_ASSIGN(const Index own, live_ ? live_->Snapshot() : absl::StatusOr<Index>(*index_));
  if (own.model() == model) return own;
  GR_ASSIGN(other_model_, WithModel(own, model));
  return *other_model_;
}

absl::StatusOr<Outcome> Workspace::Reach(const Model& model, const Query& query) {
  if (IsLive(model)) return live_->Reach(query.from, query.to);
  GR_ASSIGN(const Index index, IndexFor(model));
  return index.Reach(query.from, query.to);
}

absl::StatusOr<Path> Workspace::FindPath(const Model& model, Point from,
                                         std::span<const Point> goals, const PathOptions& options) {
  if (IsLive(model) && goals.size() == 1) return live_->FindPath(from, goals[0], options);
  if (!finder_ || finder_->model != model || finder_->options != options) {
    GR_ASSIGN(const Index index, IndexFor(model));
    finder_ = Finder{model, options, PathFinder(index, options)};
  }
  return goals.size() == 1 ? finder_->finder.Find(from, goals[0])
                           : finder_->finder.FindClosest(from, goals);
}

absl::StatusOr<Field> Workspace::BuildField(const Model& model, std::span<const Point> sources,
                                            const FieldOptions& options) {
  if (IsLive(model)) return live_->BuildField(sources, options);
  GR_ASSIGN(const Index index, IndexFor(model));
  return Field::Build(index, sources, options);
}

absl::StatusOr<bool> Workspace::WouldCut(const Rect& rect, const Query& query) {
  GR_TRY(GoLive());
  return live_->WouldCut(rect, query.from, query.to);
}

absl::Status Workspace::Apply(const Edit& edit) {
  GR_TRY(GoLive());
  // The log grows first, so that no edit can be made and go unrecorded.
  if (marked_ && edits_.size() == edits_.capacity()) edits_.reserve(2 * edits_.size() + 1);
  GR_TRY(ApplyTo(*live_, edit));
  if (marked_) edits_.push_back(edit);
  NoteChange();
  return absl::OkStatus();
}

absl::Status Workspace::SetModel(const Model& model) {
  if (model == this->model()) return absl::OkStatus();
  GR_ASSIGN(index_, IndexFor(model));
  live_.reset();
  NoteChange();
  return absl::OkStatus();
}

absl::Status Workspace::Mark() {
  if (!marked_) {
    GR_ASSIGN(marked_, IndexFor(model()));
  }
  marks_.push_back(edits_.size());
  return absl::OkStatus();
}

absl::Status Workspace::Undo() {
  if (marks_.empty()) return Invalid("there is no mark to go back to");
  const size_t kept = marks_.back();
  if (kept < edits_.size()) {
    if (kept == 0) {
      GR_ASSIGN(index_, WithModel(*marked_, model()));
      live_.reset();
    } else {
      GR_ASSIGN(LiveIndex live, MakeLive(*marked_));
      for (const Edit& edit : std::span(edits_).first(kept)) GR_TRY(ApplyTo(live, edit));
      live_ = std::move(live);
      index_.reset();
    }
    edits_.resize(kept);
    NoteChange();
  }
  marks_.pop_back();
  if (marks_.empty()) marked_.reset();
  return absl::OkStatus();
}

absl::Status Workspace::CheckMayNameFiles() const {
  if (opening_.op == Op::kLive) return absl::OkStatus();
  return Invalid("in this session, no request can name a file");
}

absl::Status Workspace::Save(const std::string& path) {
  GR_TRY(report_.CheckMapOutput(path));
  GR_ASSIGN(const Index index, IndexFor(model()));
  return gridreach::Save(index, path);
}

}  // namespace gridreach
