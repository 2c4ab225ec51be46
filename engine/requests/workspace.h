#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/field.h"
#include "gridreach/live.h"
#include "gridreach/request.h"
#include "gridreach/units.h"

namespace gridreach {

struct Edit {
  Op op = Op::kBlock;  // Or kClear, or kCost.
  Rect rect;
  double cost = 1;
};

// The movement that a request asks for. A scenario's lengths assume clear diagonals.
ModelChoice MovementOf(const Request& request);

// An open map, in whichever form answers soonest: an Index until it is edited, and then a
// LiveIndex. A question may bring another model than the map's own, which costs a build. A call
// that fails changes nothing.
class Workspace {
 public:
  static absl::StatusOr<std::unique_ptr<Workspace>> Open(const Request& request);

  // The request that opened it.
  const Request& opening() const { return opening_; }
  const ReadReport& report() const { return report_; }
  const Units& units() const { return units_; }
  const Rect& bounds() const { return live_ ? live_->bounds() : index_->bounds(); }
  const Legend& legend() const { return live_ ? live_->legend() : index_->legend(); }
  const Model& model() const { return live_ ? live_->model() : index_->model(); }
  int64_t version() const { return version_; }
  int64_t mark_count() const { return std::ssize(marks_); }

  absl::StatusOr<Index> IndexFor(const Model& model);
  // These three need no build after an edit.
  absl::StatusOr<Outcome> Reach(const Model& model, const Query& query);
  absl::StatusOr<Path> FindPath(const Model& model, Point from, std::span<const Point> goals,
                                const PathOptions& options);
  absl::StatusOr<Field> BuildField(const Model& model, std::span<const Point> sources,
                                   const FieldOptions& options);

  absl::StatusOr<bool> WouldCut(const Rect& rect, const Query& query);
  absl::Status Apply(const Edit& edit);
  absl::Status SetModel(const Model& model);
  // Undo takes back the edits since the last mark, and that mark.
  absl::Status Mark();
  absl::Status Undo();
  // Only the live command's own user may have files read and written.
  absl::Status CheckMayNameFiles() const;
  absl::Status Save(const std::string& path);

 private:
  bool IsLive(const Model& model) const { return live_ && live_->model() == model; }
  absl::StatusOr<Index> WithModel(const Index& index, const Model& model) const;
  absl::StatusOr<LiveIndex> MakeLive(const Index& index) const;
  absl::Status GoLive();
  void NoteChange();

  Request opening_;
  ReadReport report_;
  Units units_;
  int64_t version_ = 0;
  // Exactly one of these is set.
  std::optional<Index> index_;
  std::optional<LiveIndex> live_;

  // Kept until the next change.
  std::optional<Index> other_model_;
  struct Finder {
    Model model;
    PathOptions options;
    PathFinder finder;
  };
  std::optional<Finder> finder_;

  // While there are marks: the map at the first, the edits since, and each mark's place in those.
  std::optional<Index> marked_;
  std::vector<Edit> edits_;
  std::vector<size_t> marks_;
};

}  // namespace gridreach
