#include "gridreach/session.h"

#include <unistd.h>

#include "absl/strings/match.h"
#include "map/checks.h"
#include "requests/json_request.h"
#include "requests/live_lines.h"
#include "requests/question.h"

namespace gridreach {
namespace {

Verdict RunInto(const Request& request, Reply& out) {
  if (request.op > Op::kLive) return Invalid(Name(request.op), " needs a session");
  GR_TRY(request.Check());
  if (request.op == Op::kRoute || request.op == Op::kGen) return Dispatch(request, nullptr, out);
  GR_ASSIGN(const std::unique_ptr<Workspace> map, Workspace::Open(request));
  if (request.op != Op::kLive) return Dispatch(request, map.get(), out);
  GR_TRY(LiveLines(*map, out).Serve(STDIN_FILENO));
  return true;
}

}  // namespace

absl::StatusOr<Session> Session::Open(const Request& request, Files& files) {
  GR_TRY(request.Check());
  GR_ASSIGN(std::unique_ptr<Workspace> workspace, Workspace::Open(request, files));
  return Session(std::move(workspace));
}

Session::Session(std::unique_ptr<Workspace> workspace) : workspace_(std::move(workspace)) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

std::string Session::Answer(absl::string_view json, absl::Status* status) {
  JsonAnswer answer = AnswerJson(*workspace_, json);
  if (status != nullptr) *status = std::move(answer.status);
  return std::move(answer.text);
}

absl::StatusOr<Session::Setting> Session::Prepare(Op op, absl::string_view options) {
  Request request = workspace_->NewRequest(op);
  GR_TRY(SetFromJson(request, options));
  GR_ASSIGN(Units units, Units::Of(workspace_->legend(), request.in_cells, request.read.lengths));
  const Model model = request.read.model.Over(workspace_->model(), units.cell_size());
  GR_TRY(CheckModel(model));
  GR_ASSIGN(LiveIndex* const map, workspace_->For(model));
  return Setting{std::move(request), std::move(units), map};
}

absl::StatusOr<Index> Session::Snapshot() { return workspace_->IndexFor(workspace_->model()); }

absl::StatusOr<Session> Session::Copy(Files& files) {
  GR_ASSIGN(const Index index, Snapshot());
  const Workspace& own = *workspace_;
  return Session(
      std::make_unique<Workspace>(own.opening(), own.report(), own.units(), index, files));
}

int64_t Session::version() const { return workspace_->live().version(); }
const Units& Session::units() const { return workspace_->units(); }

absl::Status SetOptions(Request& request, absl::string_view json) {
  return SetFromJson(request, json);
}

std::string SpellAsJson(absl::string_view message) {
  return Reply(Reply::Style::kJsonOne).Spelled(message);
}

absl::StatusOr<bool> RunCommand(const Request& request, Console& console) {
  Reply out(request.json ? Reply::Style::kJsonLines : Reply::Style::kPlain, {}, &console);
  Verdict verdict = RunInto(request, out);
  // Whole answers from before an error still count, but not a part of one.
  if (!verdict.ok() && !absl::EndsWith(out.text(), "\n")) return verdict;
  const absl::Status flushed = out.Flush();
  return verdict.ok() && !flushed.ok() ? flushed : verdict;
}

}  // namespace gridreach
