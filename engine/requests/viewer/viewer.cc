// Which code answers each of the page's requests, and what it has to wait for.

#include "gridreach/viewer.h"

#include <chrono>
#include <mutex>

#include "base/progress.h"
#include "requests/viewer/call.h"
#include "requests/viewer/tiles.h"
#include "text/fields.h"

namespace gridreach {
namespace {

using Turn = std::unique_lock<std::timed_mutex>;

// Locks, unless this thread's Watcher gives up first.
absl::StatusOr<Turn> WaitFor(std::timed_mutex& mutex) {
  constexpr std::chrono::milliseconds kPatience(20);
  Turn turn(mutex, std::try_to_lock);
  while (!turn.owns_lock()) {
    GR_TRY(Checkpoint("waiting", 0));
    (void)turn.try_lock_until(std::chrono::system_clock::now() + kPatience);
  }
  return turn;
}

absl::StatusOr<Units> UnitsFor(const Json& keys, const page::Facts& facts) {
  std::optional<LengthUnit> lengths = facts.opening.read.lengths;
  if (const Json& name = MemberOf(keys, "lengths"); !name.IsNull() && facts.legend.is_globe()) {
    GR_ASSIGN(lengths, ParseLengthUnit(std::string(TextOf(name))));
  }
  return Units::Of(facts.legend, facts.opening.in_cells, lengths);
}

// The page has controls, and no flags or keys, so options go by their bare names.
std::string ErrorAsJson(const absl::Status& error) {
  const std::string message =
      Respell(error.message(), [](const Option& option, const std::string& value) {
        return absl::StrCat(option.name, value.empty() ? "" : " ", value);
      });
  Reply out(Reply::Style::kJsonOne);
  out.json().StartObject();
  out.Put("error", absl::string_view(message));
  if (absl::IsCancelled(error)) out.Put("stopped", true);
  out.json().EndObject();
  return std::string(out.text());
}

}  // namespace

class Viewer::Desk {
 public:
  explicit Desk(Workspace& map) : map_(map) { Publish(); }

  absl::StatusOr<Answer> Ask(const Json& keys) {
    const absl::string_view op = TextOf(MemberOf(keys, "op"));
    if (op == "version") return Respond(keys, [](const page::Call&) { return absl::OkStatus(); });
    if (op == "state") return Respond(keys, page::AnswerState);
    if (op == "locate") return Respond(keys, page::AnswerLocate);
    if (op == "tile") return DrawTile(keys);
    if (op == "route") return Search(keys, page::AnswerRoute);
    if (op == "breach") return Search(keys, page::AnswerBreach);
    if (op == "wall") return Search(keys, page::AnswerWall);
    if (op == "download") return Search(keys, page::AnswerDownload);
    if (op == "edit") return Change(keys, page::MakeEdit);
    if (op == "undo") return Change(keys, page::UndoEdit);
    if (op == "mover") return Change(keys, page::ChangeMover);
    return Invalid("the viewer has no request ", Quoted(op));
  }

 private:
  using Work = absl::Status (*)(const page::Call&, Workspace&);
  using Answerer = absl::FunctionRef<absl::Status(const page::Call&)>;

  // Call it with the map's turn.
  void Publish() {
    auto facts = std::make_shared<const page::Facts>(page::Facts::Of(map_));
    const std::lock_guard lock(facts_mutex_);
    facts_ = std::move(facts);
  }

  std::shared_ptr<const page::Facts> Latest() {
    const std::lock_guard lock(facts_mutex_);
    return facts_;
  }

  // The answer is for the latest version, unless `put` leaves another in `version`.
  absl::StatusOr<Answer> Respond(const Json& keys, Answerer put, const int64_t* version = nullptr) {
    const std::shared_ptr<const page::Facts> facts = Latest();
    GR_ASSIGN(const Units units, UnitsFor(keys, *facts));
    Answer answer;
    Reply out(Reply::Style::kJsonOne, units);
    out.json().StartObject();
    GR_TRY(put({keys, *facts, out, answer.bytes}));
    out.Put("version", version != nullptr ? *version : facts->version);
    out.json().EndObject();
    answer.json = std::string(out.text());
    return answer;
  }

  absl::StatusOr<Answer> Search(const Json& keys, Work work) {
    GR_ASSIGN(const Turn turn, WaitFor(map_mutex_));
    return Respond(keys, [&](const page::Call& call) { return work(call, map_); });
  }

  absl::StatusOr<Answer> Change(const Json& keys, Work work) {
    GR_ASSIGN(const Turn turn, WaitFor(map_mutex_));
    const absl::Status changed =
        Respond(keys, [&](const page::Call& call) { return work(call, map_); }).status();
    Publish();
    GR_TRY(changed);
    return Respond(keys, page::AnswerState);
  }

  // The version is that of the snapshot, which an edit may overtake while the tile is drawn.
  absl::StatusOr<Answer> DrawTile(const Json& keys) {
    int64_t version = 0;
    const auto draw = [&](const page::Call& call) -> absl::Status {
      GR_ASSIGN(const page::LayerChoice layers, page::LayerChoice::Of(call));
      GR_ASSIGN(Turn turn, WaitFor(shelf_mutex_));
      if (!shelf_ || shelf_->version() < call.facts.version) GR_TRY(RenewShelf());
      version = shelf_->version();
      GR_ASSIGN(const TileSet tiles, shelf_->With(layers));
      turn.unlock();
      return page::AnswerTile(call, tiles);
    };
    return Respond(keys, draw, &version);
  }

  absl::Status RenewShelf() {
    shelf_.reset();
    GR_ASSIGN(const Turn turn, WaitFor(map_mutex_));
    GR_ASSIGN(Index index, map_.live().Snapshot());
    shelf_.emplace(std::move(index), map_.live().version());
    return absl::OkStatus();
  }

  // Each mutex guards the member after it, and is never taken while one below it is held.
  std::timed_mutex shelf_mutex_;
  std::optional<page::TileShelf> shelf_;
  std::timed_mutex map_mutex_;
  Workspace& map_;
  std::mutex facts_mutex_;
  std::shared_ptr<const page::Facts> facts_;
};

Viewer::Viewer(Session& session) : desk_(std::make_unique<Desk>(*session.workspace_)) {}
Viewer::~Viewer() = default;

Viewer::Answer Viewer::Ask(absl::string_view json) try {
  JsonDocument keys;
  keys.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag>(json.data(),
                                                                                     json.size());
  if (keys.HasParseError()) return {ErrorAsJson(Invalid("a request is a JSON object"))};
  absl::StatusOr<Answer> answer = desk_->Ask(keys);
  return answer.ok() ? *std::move(answer) : Answer{ErrorAsJson(answer.status())};
} catch (const std::bad_alloc&) {
  return {ErrorAsJson(OverLimit("out of memory"))};
}

}  // namespace gridreach
