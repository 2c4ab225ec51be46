#include "gridreach/live.h"

#include <unistd.h>

#include "answers.h"
#include "requests/live_command.h"

namespace gridreach::cli {
namespace {

class Interpreter {
 public:
  Interpreter(LiveIndex live, const Units& units, const PathOptions& options, bool json,
              Output& out)
      : live_(std::move(live)), units_(units), options_(options), json_(json), out_(out) {}

  absl::StatusOr<Exit> Serve() {
    GR_TRY(ReadLiveCommands(
        STDIN_FILENO, units_.frame(), [&](const auto& command) { Answer(command); },
        [&] { return out_.Flush(); }));
    if (bad_lines_ > 0) return Invalid("lines that gave an error: ", bad_lines_);
    return Exit::kYes;
  }

 private:
  void Answer(const absl::StatusOr<LiveCommand>& command) {
    const absl::Status status = command.ok() ? Obey(*command) : command.status();
    ++line_number_;
    if (status.ok()) return;
    ++bad_lines_;
    out_ << "error: line " << line_number_ << ": " << status.message() << '\n';
  }

  absl::Status Obey(const LiveCommand& command) {
    const auto [from, to] = command.query;
    switch (command.verb) {
      case LiveCommand::Verb::kBlock:
        finder_.reset();
        return live_.Block(command.rect);
      case LiveCommand::Verb::kClear:
        finder_.reset();
        return live_.Clear(command.rect);
      case LiveCommand::Verb::kReach:
        PutOutcome(command.query, live_.Reach(from, to));
        break;
      case LiveCommand::Verb::kPath:
        return PutPath(command.query);
      case LiveCommand::Verb::kWouldCut: {
        GR_ASSIGN(const bool cuts, live_.WouldCut(command.rect, from, to));
        out_ << (cuts ? "yes\n" : "no\n");
        break;
      }
      case LiveCommand::Verb::kSave: {
        GR_ASSIGN(const Index index, live_.Snapshot());
        return Save(index, command.file);
      }
      case LiveCommand::Verb::kNothing:
        break;
    }
    return absl::OkStatus();
  }

  void PutOutcome(const Query& query, Outcome outcome) {
    if (json_) PutJsonStart(out_, units_, query, outcome);
    out_ << (json_ ? "}" : Name(outcome)) << '\n';
  }

  absl::Status PutPath(const Query& query) {
    // Only a path that exists is worth a rebuild.
    if (const Outcome outcome = live_.Reach(query.from, query.to); outcome != Outcome::kReachable) {
      PutOutcome(query, outcome);
      return absl::OkStatus();
    }
    if (finder_ == nullptr) {
      GR_ASSIGN(const Index index, live_.Snapshot());
      finder_ = std::make_unique<PathFinder>(index, options_);
    }
    GR_ASSIGN(const Path path, finder_->Find(query.from, query.to));
    if (json_) return PutPathJson(out_, units_, query, path, /*cells=*/false);
    units_.PutLength(out_ << Name(path.outcome()) << ' ', path);
    out_ << '\n';
    return absl::OkStatus();
  }

  LiveIndex live_;
  const Units units_;
  const PathOptions options_;
  const bool json_;
  Output& out_;
  std::unique_ptr<PathFinder> finder_;  // Null after an edit.
  int64_t line_number_ = 0;
  int64_t bad_lines_ = 0;
};

absl::StatusOr<LiveIndex> Load(const Arguments& arguments) {
  if (arguments.Text("MAP") == "-")
    return Invalid("live reads its commands from standard input, so the map must be a file");
  GR_ASSIGN(const ReadOptions options, ReadOptionsOf(arguments));
  GR_ASSIGN(const MapFile file, ReadMap(arguments.Text("MAP"), options));
  return LiveIndex::Build(file.map, file.model, options.max_rooms);
}

absl::StatusOr<Exit> Run(const Arguments& arguments, Output& out) {
  GR_ASSIGN(PathOptions options, PathOptionsOf(arguments));
  options.waypoints = arguments.Has("--json");
  GR_ASSIGN(LiveIndex live, Load(arguments));
  GR_ASSIGN(const Units units, UnitsOf(arguments, live.legend()));
  return Interpreter(std::move(live), units, options, arguments.Has("--json"), out).Serve();
}

}  // namespace

Command LiveModeCommand() {
  return {"live",
          "Edit a map and query it, one line of standard input at a time",
          MapArgument(),
          {{"Output", {JsonFlag()}}, SearchFlags(), ModelFlags(), MapFlags()},
          {"live map.txt",
           "live map.gri --json < lines.txt\n\nLines:\n"
           "  block X Y [X2 Y2]    clear X Y [X2 Y2]    save FILE\n"
           "  reach AX AY BX BY    path AX AY BX BY     would-cut X1 Y1 X2 Y2 AX AY BX BY"},
          Run};
}

}  // namespace gridreach::cli
