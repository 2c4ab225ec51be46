// One request from the viewer's page, and what the files that answer each kind have in common.

#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "base/status.h"
#include "requests/reply.h"
#include "requests/viewer/sheet.h"
#include "requests/workspace.h"
#include "text/json.h"

namespace gridreach::page {

// What is known of the map at one version. It never changes, so reading it needs no turn.
struct Facts {
  static Facts Of(Workspace& map);

  const Request& opening;
  Format format;
  Sheets sheets;
  Legend legend;
  Model model;
  int64_t version;
  int64_t edits;  // That can be undone.
};

struct Call {
  const Json& keys;  // With numbers as text.
  const Facts& facts;
  Reply& out;  // In the units that the page asked for.
  std::string& bytes;

  const Units& units() const { return out.units(); }

  bool Has(const char* key) const { return !MemberOf(keys, key).IsNull(); }
  bool IsTrue(const char* key) const { return MemberOf(keys, key).IsTrue(); }
  absl::string_view Text(const char* key) const { return TextOf(MemberOf(keys, key)); }
  absl::StatusOr<int64_t> Whole(const char* key) const;
  // The key "floor", by default 0.
  absl::StatusOr<int32_t> Floor() const;
  // From [x, y] or [x, y, floor].
  absl::StatusOr<Spot> SpotAt(const char* key) const;
  // From a point as the command takes it. Fails if that is outside the map.
  absl::StatusOr<Point> CellAt(const char* key) const;
  // The session's defaults, with whichever of these options the call has, read as `op` reads them.
  absl::StatusOr<Request> OptionsOf(Op op, std::initializer_list<const char*> names) const;

  // A cell's members: its "text" as the command prints it, the same in "cell"s, and its spot, "at".
  void PutPlace(Point cell) const;
  // An object with those members.
  void PutPlace(const char* key, Point cell) const;
  // The members "floor" and "line", for waypoints of one floor.
  void PutLine(std::span<const Point> waypoints, bool has_steps) const;
  // An object for a link that is entered at `from` and left at `to`.
  void PutLink(const Link& link, Point from, Point to) const;
  // As [x, y, floor].
  void PutSpot(const char* key, Point cell) const;
};

// These need only the facts. In state.cc.
absl::Status AnswerState(const Call& call);
absl::Status AnswerLocate(const Call& call);

// The rest need the map to themselves. In route.cc:
absl::Status AnswerRoute(const Call& call, Workspace& map);
absl::Status AnswerBreach(const Call& call, Workspace& map);
absl::Status AnswerWall(const Call& call, Workspace& map);
// In changes.cc. They put nothing, as their answer is the new state.
absl::Status MakeEdit(const Call& call, Workspace& map);
absl::Status UndoEdit(const Call& call, Workspace& map);
absl::Status ChangeMover(const Call& call, Workspace& map);
// In download.cc.
absl::Status AnswerDownload(const Call& call, Workspace& map);
// The list of the formats that can hold the map.
void PutFormats(const Call& call);

}  // namespace gridreach::page
