#include "requests/question.h"

#include "absl/strings/str_join.h"
#include "formats/queries.h"
#include "gridreach/watcher.h"
#include "map/floors.h"
#include "map/globe.h"
#include "map/rects.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::StatusOr<std::vector<Point>> ParseCells(const char* option, const Units& units,
                                              const std::vector<std::string>& texts) {
  std::vector<Point> cells(texts.size());
  for (size_t i = 0; i < texts.size(); ++i) {
    GR_ASSIGN(cells[i], At(option, units.ParseCell(texts[i])));
  }
  return cells;
}

// Each given row has `per_row` points.
absl::StatusOr<std::vector<Point>> ParseGiven(const Rows& rows, const Units& units,
                                              size_t per_row) {
  std::vector<Point> cells;
  for (const std::vector<std::string>& row : *rows.given) {
    const size_t size = units.dimensions();
    if (row.size() != size * per_row) {
      return Invalid("each row needs ", size * per_row, " numbers, and one is ",
                     Quoted(absl::StrJoin(row, ",")));
    }
    const Fields fields(row.begin(), row.end());
    for (size_t i = 0; i < row.size(); i += size) {
      GR_ASSIGN(const Point cell, units.ParseCell(Units::Row(fields).subspan(i, size), ','));
      cells.push_back(cell);
    }
  }
  return cells;
}

absl::Status MissingEnd(const char* option) {
  return Invalid(option,
                 " is missing: give `from` and `to`, or `starts` and `goals`, unless a picture has "
                 "an S and an E");
}

// Queries from lists of points: every start with every goal, or else each with the goal beside it.
class ListedQueries : public QueryReader {
 public:
  ListedQueries(NamedPoints starts, NamedPoints goals)
      : starts_(std::move(starts)), goals_(std::move(goals)) {}
  explicit ListedQueries(std::vector<Point> pairs) : starts_{std::move(pairs)}, paired_(true) {}

  absl::Status Read(size_t count, std::vector<Query>& queries) override {
    const std::vector<Point>& starts = starts_.points;
    const std::vector<Point>& goals = paired_ ? starts : goals_.points;
    const size_t total = paired_ ? starts.size() / 2 : starts.size() * goals.size();
    queries.clear();
    if (starts_.names) names_.from.emplace();
    if (goals_.names) names_.to.emplace();
    for (; next_ < total && queries.size() < count; ++next_) {
      const size_t start = paired_ ? 2 * next_ : next_ / goals.size();
      const size_t goal = paired_ ? start + 1 : next_ % goals.size();
      queries.push_back({starts[start], goals[goal]});
      if (starts_.names) names_.from->push_back((*starts_.names)[start]);
      if (goals_.names) names_.to->push_back((*goals_.names)[goal]);
    }
    return absl::OkStatus();
  }

 private:
  NamedPoints starts_;
  NamedPoints goals_;
  bool paired_ = false;
  size_t next_ = 0;
};

// A batch's starts or goals. Only those of a file have names.
absl::StatusOr<NamedPoints> NamedEndsOf(const Question& question, bool are_goals) {
  const Rows& rows = are_goals ? question.request.goals : question.request.starts;
  if (rows.file)
    return ReadPointTable(*rows.file, question.units(), /*with_names=*/true, question.threads(),
                          question.map.files());
  GR_ASSIGN(std::vector<Point> points, are_goals ? question.Goals() : question.Starts());
  return NamedPoints{std::move(points)};
}

absl::StatusOr<std::unique_ptr<QueryReader>> OpenQueries(const Question& question) {
  const Request& request = question.request;
  if (request.queries.file) {
    return OpenQueryTable(*request.queries.file, question.map.bounds(), question.units(),
                          question.threads(), question.map.files());
  }
  if (request.queries) {
    GR_ASSIGN(std::vector<Point> pairs, ParseGiven(request.queries, question.units(), 2));
    return std::make_unique<ListedQueries>(std::move(pairs));
  }
  GR_ASSIGN(NamedPoints starts, NamedEndsOf(question, /*are_goals=*/false));
  GR_ASSIGN(NamedPoints goals, NamedEndsOf(question, /*are_goals=*/true));
  if (starts.points.empty() && !request.starts) return MissingEnd("`from`");
  if (goals.points.empty() && !request.goals) return MissingEnd("`to`");
  if (goals.points.size() > 1 && !request.goals) {
    return Invalid("several goals mean the closest, which needs one start; give `goals` for every ",
                   "pair, or use a field for the closest goal of each start");
  }
  if (starts.points.size() > 1 && !request.starts) {
    return Invalid("several starts mean the closest, which is for one answer; give `starts` for ",
                   "every pair, or use a field for the closest start of each goal");
  }
  return std::make_unique<ListedQueries>(std::move(starts), std::move(goals));
}

// The outcome if a ROS map's unknown space were free, where that is a better one.
std::optional<Outcome> OutcomeThroughUnknown(const Question& question, const Query& query,
                                             Outcome outcome) {
  const Request& opening = question.map.opening();
  if (!question.map.report().blocked_unknown || opening.read.unknown_is_free ||
      question.request.straight || outcome <= Outcome::kGoalOutside ||
      outcome >= Outcome::kReachable || std::ranges::count(opening.Inputs(), "-") > 0) {
    return std::nullopt;
  }
  const Watcher silent;  // These stages are no part of the answer.
  ReadOptions options = opening.read;
  options.unknown_is_free = true;
  const absl::StatusOr<Index> index = OpenIndex(opening.subject, options, question.map.files());
  const Outcome other = index.ok() ? index->Reach(query.from, query.to) : outcome;
  return other > outcome ? std::optional(other) : std::nullopt;
}

// A field's starts or goals. Only those of a table may be rectangles.
absl::StatusOr<std::vector<Rect>> SourcesOf(const Question& question, bool inward) {
  const Rows& rows = inward ? question.request.goals : question.request.starts;
  const Units& units = question.units();
  if (!rows) {
    GR_ASSIGN(const std::vector<Point> cells, inward ? question.Goals() : question.Starts());
    return RectsOfCells(cells);
  }
  if (rows.file)
    return ReadSourceTable(*rows.file, units, question.threads(), question.map.files());
  std::vector<Rect> sources;
  for (const std::vector<std::string>& row : *rows.given) {
    const size_t size = units.dimensions();
    if (row.size() != size && row.size() != size + 2) {
      return Invalid("each row needs ", size, " numbers or ", size + 2, ", and one is ",
                     Quoted(absl::StrJoin(row, ",")));
    }
    GR_ASSIGN(sources.emplace_back(), units.ParseRect(Fields(row.begin(), row.end()), ','));
  }
  return sources;
}

std::string UnusableNote(std::span<const int32_t> unusable, size_t sources, bool json) {
  if (json) return absl::StrCat(R"({"unusable_sources":[)", absl::StrJoin(unusable, ","), "]}");
  if (unusable.size() == sources) {
    return "every source is blocked or outside the map, so no cell has a length";
  }
  constexpr size_t kShown = 10;
  return absl::StrCat(
      "sources that are blocked or outside the map, counting from 0: ",
      absl::StrJoin(unusable.first(std::min(kShown, unusable.size())), ", "),
      unusable.size() > kShown ? absl::StrCat(" and ", unusable.size() - kShown, " more") : "");
}

}  // namespace

absl::StatusOr<std::vector<Point>> Question::PointsOf(const Rows& rows) const {
  if (!rows.file) return ParseGiven(rows, units(), 1);
  GR_ASSIGN(NamedPoints read,
            ReadPointTable(*rows.file, units(), /*with_names=*/false, threads(), map.files()));
  return std::move(read.points);
}

absl::StatusOr<std::vector<Point>> Question::Starts() const {
  if (request.starts) return PointsOf(request.starts);
  if (request.from.empty() && map.legend().start) return std::vector{*map.legend().start};
  return ParseCells("`from`", units(), request.from);
}

absl::StatusOr<std::vector<Point>> Question::Goals() const {
  if (request.goals) return PointsOf(request.goals);
  if (!request.to.empty()) return ParseCells("`to`", units(), request.to);
  return map.legend().goal ? std::vector{*map.legend().goal} : map.legend().goals;
}

absl::StatusOr<Question::Ends> Question::BothEnds() const {
  GR_ASSIGN(std::vector<Point> starts, Starts());
  GR_ASSIGN(std::vector<Point> goals, Goals());
  if (starts.empty() || goals.empty()) return MissingEnd(starts.empty() ? "`from`" : "`to`");
  return Ends{std::move(starts), std::move(goals)};
}

absl::StatusOr<Path> Question::FindPath(const Ends& ends) const {
  GR_ASSIGN(LiveIndex* const asked, live());
  return asked->FindBetween(ends.starts, ends.goals, search());
}

absl::StatusOr<Question::Ends> Question::Snap(Ends ends) const {
  GR_ASSIGN(LiveIndex* const asked, live());
  std::optional<Snapper> snapper = request.SnapperOn(*asked, units());
  if (snapper) GR_TRY(snapper->SnapEnds(ends.starts, ends.goals));
  return ends;
}

absl::StatusOr<Outcome> Question::Reach(const Query& query) const {
  GR_ASSIGN(LiveIndex* const asked, live());
  return request.straight ? asked->Visible(query.from, query.to)
                          : asked->Reach(query.from, query.to);
}

absl::StatusOr<Query> Question::OneQuery(const Ends& ends) const {
  if (ends.starts.size() + ends.goals.size() == 2) return Query{ends.starts[0], ends.goals[0]};
  Query best = {ends.starts[0], ends.goals[0]};
  Outcome furthest = Outcome::kStartOutside;
  for (const Point start : ends.starts) {
    for (const Point goal : ends.goals) {
      GR_ASSIGN(const Outcome outcome, Reach({start, goal}));
      if (outcome == Outcome::kReachable) return Query{start, goal};
      if (outcome > furthest) std::tie(furthest, best) = std::pair(outcome, Query{start, goal});
    }
  }
  return best;
}

absl::StatusOr<int64_t> Question::AnswerBatch(const char* more_columns, size_t chunk,
                                              ChunkAnswerer answer, const char* list_key) const {
  GR_ASSIGN(const std::unique_ptr<QueryReader> reader, OpenQueries(*this));
  GR_ASSIGN(LiveIndex* const asked, live());
  std::optional<Snapper> snapper = request.SnapperOn(*asked, units());
  std::vector<Query> queries;
  std::vector<Query> snapped;
  GR_TRY(reader->Read(chunk, queries));
  if (!out.is_json()) {
    const auto columns = [&](const char* prefix) { return "," + ColumnsOf(prefix, units()); };
    out << ColumnsOf("from_", units()) << columns("to_") << ",status" << more_columns
        << (request.search.nearest ? columns("nearest_") : "")
        << (request.snap ? columns("start_") + columns("goal_") : "")
        << (reader->names().from ? ",from_name" : "") << (reader->names().to ? ",to_name" : "")
        << '\n';
  }
  out.BeginList(list_key);
  int64_t count = 0;
  while (!queries.empty()) {
    if (snapper) {
      snapped = queries;
      GR_TRY(snapper->SnapAll(snapped));
    }
    GR_TRY(answer({queries, snapper ? snapped : queries, reader->names()}));
    GR_TRY(out.Flush());
    count += std::ssize(queries);
    GR_TRY(reader->Read(chunk, queries));
  }
  out.EndList();
  return count;
}

absl::StatusOr<Field> Question::BuildField() const {
  // A session's default is for its paths.
  const Request& opening = map.opening();
  if (search().turns.are_counted() &&
      (request.op == opening.op || !opening.PathOptionsIn(map.units()).turns.are_counted()))
    return Invalid("a field does not weigh turns; drop `turn_cost`, `leave` and `arrive`");
  const bool inward = !request.to.empty() || request.goals;
  GR_ASSIGN(const std::vector<Rect> sources, SourcesOf(*this, inward));
  if (sources.empty() && !request.is_batch()) {
    return Invalid("a field needs sources: give `from` or `starts`, or `to` or `goals`");
  }
  GR_ASSIGN(LiveIndex* const asked, live());
  const Direction direction = inward ? Direction::kInward : Direction::kOutward;
  GR_ASSIGN(Field field,
            asked->BuildFieldFromRects(sources, request.FieldOptionsIn(units(), direction)));
  if (const std::span<const int32_t> unusable = field.unusable_sources(); !unusable.empty()) {
    if (out.style() == Reply::Style::kJsonOne) {
      out.Put("unusable_sources", std::vector(unusable.begin(), unusable.end()));
    }
    if (out.console() != nullptr) {
      out.console()->Note(UnusableNote(unusable, sources.size(), out.is_json()));
    }
  }
  return field;
}

absl::StatusOr<std::optional<Rect>> Question::Window() const {
  if (!request.window) return std::nullopt;
  return At("`window`", units().ParseWindow(*request.window));
}

absl::StatusOr<Rect> Question::ArrayWindow() const {
  GR_ASSIGN(const std::optional<Rect> window, Window());
  return units().ArrayWindow(window, map.bounds());
}

void Question::PutWithUnit(const Measure& length) const {
  // Off the globe, only ROS says what a frame's unit is.
  const bool metres = units().frame() && map.report().format == Format::kRos;
  out << length;
  if (const char* unit = metres ? "m" : units().length_name()) out << ' ' << unit;
}

void Question::PutSentence(Reply& line, const Query& query, Outcome outcome) const {
  const bool about_goal = outcome == Outcome::kGoalOutside || outcome == Outcome::kGoalBlocked;
  line << Name(outcome) << ": " << (about_goal ? query.to : query.from);
  if (outcome <= Outcome::kGoalOutside) {
    const Rect cells =
        OnItsFloor(map.bounds(), map.legend(), about_goal ? query.to : query.from).floor;
    line << " is outside " << (units().has_floors() ? "its floor" : "the map")
         << ", whose first and last cells are " << cells.low() << " and " << cells.high();
  } else if (outcome <= Outcome::kGoalBlocked) {
    line << (model.agent > 1 || model.radius > 0 ? " has no room for the mover" : " is blocked");
  } else {
    line << (outcome == Outcome::kReachable ? " can" : " cannot") << " reach " << query.to
         << (request.straight ? " in a straight line" : "");
  }
  // The status may name an end that could have moved, when it is the other that could not.
  if (request.snap && outcome != Outcome::kReachable)
    line << out.Spelled(", and no moves within `snap` join the two ends");
  if (const std::optional<Outcome> other = OutcomeThroughUnknown(*this, query, outcome)) {
    line << out.Spelled(" (unknown space counts as blocked; `unknown=free` would give ")
         << Name(*other) << ')';
  }
}

void Question::NoteOutcome(const Query& query, Outcome outcome) const {
  if (out.console() == nullptr) return;
  Reply line(Reply::Style::kPlain, units());
  PutSentence(line, query, outcome);
  out.console()->Note(line.text());
}

std::string ColumnsOf(absl::string_view prefix, const Units& units) {
  return absl::StrCat(prefix, "x,", prefix, "y",
                      units.has_floors() ? absl::StrCat(",", prefix, "floor") : "");
}

void PutSnapSentences(const Question& question, const Asked& asked) {
  Reply& out = question.out;
  const std::optional<Globe> globe = Globe::Of(question.map.bounds(), question.map.legend());
  const auto put = [&](const char* end, Point given, Point moved) {
    if (moved == given) return;
    out << "The " << end << " moved from " << given << " to " << moved << ", a distance of ";
    const OnItsFloor from(question.map.bounds(), question.map.legend(), given);
    question.PutWithUnit({StraightDistance(globe, from.point, moved)});
    out << ".\n";
  };
  put("start", asked.given.from, asked.ends.from);
  put("goal", asked.given.to, asked.ends.to);
}

void PutNearestSentence(Reply& out, const std::optional<Point>& nearest) {
  if (nearest) out << "The nearest cell that can be reached is " << *nearest << ".\n";
}

void PutSnapped(Reply& out, const Asked& asked) {
  if (asked.ends.from != asked.given.from) out.Put("snapped_from", asked.ends.from);
  if (asked.ends.to != asked.given.to) out.Put("snapped_to", asked.ends.to);
}

void PutOutcome(Reply& out, const Asked& asked, Outcome outcome,
                const std::optional<Point>& nearest) {
  out.Put("from", asked.given.from).Put("to", asked.given.to).Put("status", outcome);
  PutSnapped(out, asked);
  if (nearest) out.Put("nearest", *nearest);
}

int64_t TurnsShown(const Path& path) {
  int64_t corners = 0;
  for (const std::span<const Point> walk : path.Walks())
    corners += std::max<int64_t>(std::ssize(walk) - 2, 0);
  return path.turns().value_or(corners);
}

void PutLength(Reply& out, const Path& path, const Legend& legend) {
  out.Put("length", Measure::Of(path));
  if (legend.has_terrain() || legend.links != nullptr || path.turns())
    out.Put("distance", Measure{path.distance()});
  if (const std::optional<int64_t>& turns = path.turns()) out.Put("turns", *turns);
}

void PutLinks(Reply& out, const Path& path, const Legend& legend) {
  if (legend.links == nullptr) return;
  out.Key("links");
  out.json().StartArray();
  for (const LinkTaken& taken : path.links()) {
    out.json().StartObject();
    out.Put("link", taken.link);
    const Link* const link = legend.FindLink(taken.link);
    if (link != nullptr && !link->name.empty()) out.Put("name", link->name);
    out.Put("waypoint", taken.waypoint).json().EndObject();
  }
  out.json().EndArray();
}

void PutWay(Reply& out, const Path& path, const Legend& legend) {
  PutLength(out, path, legend);
  if (path.has_steps()) out.Put("straight", path.straight()).Put("diagonal", path.diagonal());
  PutLinks(out.Put("waypoints", path.waypoints()), path, legend);
}

void PutNames(Reply& out, const Asked& asked) {
  if (asked.from_name != nullptr) out.Put("from_name", *asked.from_name);
  if (asked.to_name != nullptr) out.Put("to_name", *asked.to_name);
}

void PutLastColumns(Reply& out, const Request& request, const Asked& asked,
                    const std::optional<Point>& nearest) {
  if (nearest) {
    out << ',' << *nearest;
  } else if (request.search.nearest) {
    out << (out.units().has_floors() ? ",,," : ",,");
  }
  if (request.snap) out << ',' << asked.ends;
  if (asked.from_name != nullptr) out << ',' << AsCsv(*asked.from_name);
  if (asked.to_name != nullptr) out << ',' << AsCsv(*asked.to_name);
}

Verdict PutDone(Reply& out) {
  if (out.style() == Reply::Style::kJsonOne) out.Put("ok", true);
  return true;
}

}  // namespace gridreach
