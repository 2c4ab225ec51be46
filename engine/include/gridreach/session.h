// A request in, an answer out.
//
//   absl::StatusOr<gridreach::Session> session = gridreach::Session::Open(request);
//   session->Answer(R"({"id":1,"op":"block","rect":[5,0,5,9]})");  // {"id":1,"ok":true}
//
// docs/commands.md lists the requests and their answers.

#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/index.h"
#include "gridreach/live.h"
#include "gridreach/request.h"
#include "gridreach/units.h"

namespace gridreach {

// A map that answers requests, and keeps their edits. Calls must take turns; the Index that it
// gives out is immutable, so other threads may use that meanwhile.
class Session {
 public:
  // Reads `request.subject`. The request's movement, units, limits and threads become the defaults.
  // Only the session of an Op::kLive takes requests that name files. All are found in `files`,
  // which must outlive it.
  static absl::StatusOr<Session> Open(const Request& request, Files& files = SystemFiles());
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  // Takes a JSON object and gives one, on one line without its end, with the request's "id" if it
  // had one. Whatever goes wrong, the answer is {"error":"..."}, and the session stays usable. If
  // `status` is given, it gets that error too.
  std::string Answer(absl::string_view json, absl::Status* status = nullptr);

  // What a front end needs to answer a request itself, with places that are not text.
  struct Setting {
    Request request;
    Units units;
    LiveIndex* map;  // Under the request's movement. If that is its own, only until the next call.
  };
  // For `op` with the options of a JSON object, over the session's own.
  absl::StatusOr<Setting> Prepare(Op op, absl::string_view options);

  // The map as it is now, under the session's movement. The first call after a change builds it.
  absl::StatusOr<Index> Snapshot();
  // Another session that starts from that Snapshot, with the same defaults and no marks.
  absl::StatusOr<Session> Copy(Files& files = SystemFiles());
  // Grows with each change to the map or to the movement.
  int64_t version() const;
  const Units& units() const;

 private:
  friend class Viewer;

  explicit Session(std::unique_ptr<class Workspace> workspace);

  std::unique_ptr<Workspace> workspace_;
};

// Sets the options that a JSON object names. Only an Op::kLive takes those for opening a map.
absl::Status SetOptions(Request& request, absl::string_view json);
// Respells a message with the keys of JSON.
std::string SpellAsJson(absl::string_view message);

// Where a command's answers go.
class Console {
 public:
  virtual ~Console() = default;

  virtual absl::Status Write(absl::string_view text) = 0;
  // A line that is for a person, and no part of the answer.
  virtual void Note(absl::string_view line) = 0;
  // For Respell.
  virtual std::string Spell(const Option& option, const std::string& value) const = 0;

  bool is_terminal = false;
  bool has_colour = false;
  int columns = 80;
};

// Does what the command of that name does, but for Op::kView. Op::kLive reads standard input.
// Returns false if the request was one question, and its answer was no.
absl::StatusOr<bool> RunCommand(const Request& request, Console& console);

}  // namespace gridreach
