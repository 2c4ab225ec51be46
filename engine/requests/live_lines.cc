#include "requests/live_lines.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <new>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "requests/edit.h"
#include "requests/json_request.h"
#include "requests/question.h"
#include "text/fields.h"
#include "text/lines.h"

namespace gridreach {
namespace {

// A plain line has cells or rectangles if `has_rects`, then `points`, and then `more` words.
struct Verb {
  Op op;
  bool has_rects;
  size_t points;
  size_t more;
  const char* usage;
};

constexpr std::array kVerbs = {
    Verb{Op::kBlock, true, 0, 0, "X Y [X2 Y2]"},
    Verb{Op::kClear, true, 0, 0, "X Y [X2 Y2]"},
    Verb{Op::kCost, true, 0, 1, "X Y [X2 Y2] C"},
    Verb{Op::kSet, false, 1, 1, "X Y and rows of tiles, such as ..#/#.."},
    Verb{Op::kLink, false, 2, 1, "AX AY BX BY C [one-way] [name=NAME]"},
    Verb{Op::kRemove, false, 0, 1, "GROUP"},
    Verb{Op::kMark, false, 0, 0, "nothing more"},
    Verb{Op::kUndo, false, 0, 0, "nothing more"},
    Verb{Op::kReach, false, 2, 0, "AX AY BX BY"},
    Verb{Op::kPath, false, 2, 0, "AX AY BX BY"},
    Verb{Op::kWouldCut, true, 2, 0, "X1 Y1 [X2 Y2] AX AY BX BY"},
    Verb{Op::kSave, false, 0, 0, "FILE, in quotes if it has a # after a space"},
};

absl::Status UsageOf(const Verb& verb, const Units& units) {
  const bool needs_floors = units.has_floors() && (verb.has_rects || verb.points > 0);
  return Invalid(Name(verb.op), " takes ", verb.usage,
                 needs_floors ? ", with the floor after each place" : "");
}

// Empty if `text` is not one name, perhaps in quotes and perhaps with a comment after it.
absl::string_view FileNameIn(absl::string_view text) {
  if (absl::ConsumePrefix(&text, "\"")) {
    const size_t close = text.find('"');
    if (close == text.npos) return "";
    const absl::string_view after = absl::StripLeadingAsciiWhitespace(text.substr(close + 1));
    return after.empty() || after[0] == '#' ? text.substr(0, close) : "";
  }
  if (absl::StartsWith(text, "#")) return "";
  return absl::StripTrailingAsciiWhitespace(
      text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
}

// A # starts a comment, except in a name or in a chunk's rows.
Fields WordsBeforeComment(Op op, absl::string_view text, const Units& units) {
  Fields words = Words(text);
  for (size_t i = 0; i < words.size(); ++i) {
    const size_t hash = words[i].find('#');
    const bool is_name = op == Op::kRemove ? i == 0 && hash > 0 : words[i].find('=') < hash;
    // A row after a space is then an error, and is not dropped.
    const bool is_row =
        op == Op::kSet && (i == units.dimensions() ||
                           (words[i] != "#" && words[i].find_first_not_of("#./01") == text.npos));
    if (hash == text.npos || is_name || is_row) continue;
    words[i] = words[i].substr(0, hash);
    words.resize(hash == 0 ? i : i + 1);
  }
  return words;
}

// What a plain line says, in cells.
struct PlainLine {
  std::vector<Rect> rects;
  Query ends;
  absl::string_view last;  // The word after its places.
  absl::string_view group;
  absl::string_view name;
  bool one_way = false;

  // Whether `word` is one of the options that `op` has.
  bool TakeOption(Op op, absl::string_view word) {
    if (op == Op::kLink && (word == "one-way" || word == "one_way")) return one_way = true;
    const size_t equals = word.find('=');
    if (equals >= word.size() - 1 || op == Op::kRemove) return false;
    const absl::string_view key = word.substr(0, equals);
    absl::string_view* const value = key == "group" ? &group : key == "name" ? &name : nullptr;
    if (value == nullptr || !value->empty() || FindOption(op, key) == nullptr) return false;
    *value = word.substr(equals + 1);
    return true;
  }
};

absl::StatusOr<PlainLine> ReadPlain(const Verb& verb, absl::string_view text, const Units& units) {
  Fields all = WordsBeforeComment(verb.op, text, units);
  PlainLine line;
  while (!all.empty() && line.TakeOption(verb.op, all.back())) all.pop_back();
  const size_t numbers = units.dimensions();
  const size_t after_rects = verb.points * numbers + verb.more;
  if (verb.has_rects ? all.size() <= after_rects : all.size() != after_rects)
    return UsageOf(verb, units);
  const std::span<const absl::string_view> rest = std::span(all).last(after_rects);
  for (auto first = all.begin(), end = all.end() - after_rects; first != end;) {
    const auto stop = std::find(first, end, "and");
    const std::span<const absl::string_view> fields(first, stop);
    if ((fields.size() != numbers && fields.size() != numbers + 2) || end - stop == 1)
      return UsageOf(verb, units);
    GR_ASSIGN(line.rects.emplace_back(), units.ParseRect(fields, ','));
    first = stop == end ? end : stop + 1;
  }
  for (size_t i = 0; i < verb.points; ++i) {
    GR_ASSIGN((i == 0 ? line.ends.from : line.ends.to),
              units.ParseCell(rest.subspan(i * numbers, numbers), ','));
  }
  if (verb.more > 0) line.last = rest.back();
  return line;
}

absl::Status MakePlainEdit(Op op, const PlainLine& line, Workspace& workspace) {
  LiveIndex& map = workspace.live();
  if (op == Op::kMark) return map.Mark();
  if (op == Op::kUndo) return map.Undo();
  if (op == Op::kRemove) return map.Remove(absl::StripPrefix(line.last, "group="));
  if (op == Op::kSet) {
    std::vector<std::vector<std::string>> rows;
    for (const absl::string_view row : absl::StrSplit(line.last, '/'))
      rows.push_back({std::string(row)});
    return SetRows(map, rows, line.ends.from, line.group);
  }
  GR_ASSIGN(const double cost, line.last.empty() ? 1 : ParseNumber(line.last));
  if (op != Op::kLink) return EditRects(map, op, line.rects, cost, line.group);
  const Link link = {line.ends.from, line.ends.to,           cost / workspace.units().cell_size(),
                     line.one_way,   std::string(line.name), std::string(line.group)};
  return map.AddLinks({&link, 1});
}

}  // namespace

LiveLines::LiveLines(Workspace& map, Reply& out) : map_(map), out_(out) {
  out.set_units(map.units());
}

absl::Status LiveLines::Serve(int descriptor) {
  std::string chunk(size_t{1} << 16, '\0');
  std::string unfinished;  // Cut short once it is past the limit.
  // So a short line and its answer need no more memory, and can always say that it ran out.
  unfinished.reserve(chunk.size());
  out_.Reserve(2 * chunk.size());
  while (true) {
    GR_TRY(out_.Flush());
    const ssize_t count = read(descriptor, chunk.data(), chunk.size());
    if (count == 0) break;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return Invalid("cannot read a line: ", std::generic_category().message(errno));
    for (absl::string_view rest(chunk.data(), count); !rest.empty();) {
      const size_t end = rest.find('\n');
      if (std::ssize(unfinished) <= kMaxLineBytes)
        absl::StrAppend(&unfinished, rest.substr(0, end));
      if (end == rest.npos) break;
      Obey(unfinished);
      GR_TRY(out_.FlushIfLong());
      unfinished.clear();
      rest.remove_prefix(end + 1);
    }
  }
  Obey(unfinished);
  return bad_lines_ == 0 ? absl::OkStatus() : Invalid("lines that gave an error: ", bad_lines_);
}

void LiveLines::Obey(absl::string_view line) {
  ++line_number_;
  const bool too_long = std::ssize(line) > kMaxLineBytes;
  line = absl::StripPrefix(line, "\xEF\xBB\xBF");
  if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "{")) {
    const JsonAnswer answer = AnswerJson(map_, line);
    bad_lines_ += answer.status.ok() ? 0 : 1;
    out_ << answer.text << '\n';
  } else if (const absl::Status status = too_long ? LineLimitError() : TryPlain(line);
             !status.ok()) {
    ++bad_lines_;
    out_ << "error: line " << line_number_ << ": " << out_.Spelled(status.message()) << '\n';
  }
}

absl::Status LiveLines::TryPlain(absl::string_view line) {
  const size_t answered = out_.text().size();
  try {
    return ObeyPlain(line);
  } catch (const std::bad_alloc&) {
    out_.Truncate(answered);
    return OverLimit("out of memory");
  }
}

absl::Status LiveLines::ObeyPlain(absl::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  if (line.empty() || line[0] == '#') return absl::OkStatus();
  const absl::string_view word = line.substr(0, line.find_first_of(" \t,;"));
  const auto verb = std::ranges::find_if(
      kVerbs, [&](const Verb& known) { return absl::EqualsIgnoreCase(word, Name(known.op)); });
  if (verb == kVerbs.end()) {
    return Invalid(Quoted(word),
                   " is not one of block, clear, cost, set, link, remove, mark, undo, reach, path, "
                   "would-cut, save");
  }
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(line.substr(word.size()));
  if (verb->op == Op::kSave) {
    const absl::string_view name = FileNameIn(rest);
    if (name.empty() || name == "-" || absl::StrContains(name, '\0'))
      return UsageOf(*verb, map_.units());
    GR_TRY(map_.CheckMayNameFiles());
    return map_.Save(std::string(name));
  }

  GR_ASSIGN(const PlainLine given, ReadPlain(*verb, rest, map_.units()));
  if (verb->op == Op::kReach || verb->op == Op::kPath) return Ask(verb->op, given.ends);
  if (verb->op != Op::kWouldCut) return MakePlainEdit(verb->op, given, map_);
  GR_ASSIGN(const bool cuts, map_.live().WouldCutAll(given.rects, given.ends.from, given.ends.to));
  out_ << (cuts ? "yes\n" : "no\n");
  return absl::OkStatus();
}

absl::Status LiveLines::Ask(Op op, const Query& query) {
  const Outcome outcome = map_.live().Reach(query.from, query.to);
  std::optional<Path> path;
  if (op == Op::kPath && outcome == Outcome::kReachable) {
    PathOptions options = map_.opening().PathOptionsIn(map_.units());
    options.waypoints = out_.is_json();
    GR_ASSIGN(path, map_.live().FindPath(query.from, query.to, options));
  }
  out_.BeginRecord();
  if (out_.is_json()) {
    PutOutcome(out_, {query, query}, outcome);
    if (path) PutWay(out_, *path, map_.legend());
  } else {
    out_ << Name(outcome);
    if (path) out_ << ' ' << Measure::Of(*path);
  }
  out_.EndRecord();
  return absl::OkStatus();
}

}  // namespace gridreach
