#include "requests/live_lines.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <new>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "requests/json_request.h"
#include "requests/question.h"
#include "text/fields.h"
#include "text/lines.h"

namespace gridreach {
namespace {

// A plain line has a cell or a rectangle if `has_rect`, and then `more` numbers.
struct Verb {
  Op op;
  bool has_rect;
  size_t more;
  const char* usage;
};

constexpr std::array kVerbs = {
    Verb{Op::kBlock, true, 0, "X Y [X2 Y2]"},
    Verb{Op::kClear, true, 0, "X Y [X2 Y2]"},
    Verb{Op::kCost, true, 1, "X Y [X2 Y2] C"},
    Verb{Op::kReach, false, 4, "AX AY BX BY"},
    Verb{Op::kPath, false, 4, "AX AY BX BY"},
    Verb{Op::kWouldCut, true, 4, "X1 Y1 [X2 Y2] AX AY BX BY"},
    Verb{Op::kSave, false, 0, "FILE, in quotes if it has a # after a space"},
};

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

absl::StatusOr<Rect> ParseCellOrRect(std::span<const absl::string_view> fields,
                                     const std::optional<Frame>& frame) {
  if (fields.size() != 2) return ParseRect(fields, frame);
  GR_ASSIGN(const Point cell, ParsePoint(fields, frame));
  return Rect::OfCell(cell);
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
  const auto* verb = std::ranges::find_if(
      kVerbs, [&](const Verb& known) { return absl::EqualsIgnoreCase(word, Name(known.op)); });
  if (verb == kVerbs.end()) {
    return Invalid(Quoted(word), " is not one of block, clear, cost, reach, path, would-cut, save");
  }
  const auto usage = [&] { return Invalid(Name(verb->op), " takes ", verb->usage); };
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(line.substr(word.size()));
  if (verb->op == Op::kSave) {
    const absl::string_view name = FileNameIn(rest);
    if (name.empty() || name == "-" || absl::StrContains(name, '\0')) return usage();
    GR_TRY(map_.CheckMayNameFiles());
    return map_.Save(std::string(name));
  }

  const Fields words = Words(rest.substr(0, rest.find('#')));
  const size_t corners = words.size() - verb->more;
  if (verb->has_rect ? corners != 2 && corners != 4 : corners != 0) return usage();
  const std::span<const absl::string_view> fields = words;
  const std::optional<Frame>& frame = map_.units().frame();
  Edit edit = {verb->op};
  if (verb->has_rect) {
    GR_ASSIGN(edit.rect, ParseCellOrRect(fields.first(corners), frame));
  }
  if (verb->op == Op::kCost) {
    GR_ASSIGN(edit.cost, ParseNumber(fields.back()));
  }
  if (verb->more < 4) return map_.Apply(edit);
  Query query;
  GR_ASSIGN(query.from, ParsePoint(fields.subspan(corners, 2), frame));
  GR_ASSIGN(query.to, ParsePoint(fields.last(2), frame));
  if (verb->op != Op::kWouldCut) return Ask(verb->op, query);
  GR_ASSIGN(const bool cuts, map_.live().WouldCut(edit.rect, query.from, query.to));
  out_ << (cuts ? "yes\n" : "no\n");
  return absl::OkStatus();
}

absl::Status LiveLines::Ask(Op op, const Query& query) {
  const Outcome outcome = map_.live().Reach(query.from, query.to);
  std::optional<Path> path;
  if (op == Op::kPath && outcome == Outcome::kReachable) {
    PathOptions options = map_.opening().search;
    options.waypoints = out_.is_json();
    GR_ASSIGN(path, map_.live().FindPath(query.from, query.to, options));
  }
  out_.BeginRecord();
  if (out_.is_json()) {
    PutOutcome(out_, {query, query}, outcome);
    if (path) PutWay(out_, *path, map_.legend().has_terrain());
  } else {
    out_ << Name(outcome);
    if (path) out_ << ' ' << Measure::Of(*path);
  }
  out_.EndRecord();
  return absl::OkStatus();
}

}  // namespace gridreach
