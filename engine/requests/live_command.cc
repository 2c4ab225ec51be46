#include "requests/live_command.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "base/names.h"
#include "gridreach/limits.h"
#include "text/fields.h"
#include "text/lines.h"

namespace gridreach {

absl::StatusOr<LiveCommand> LiveCommand::Parse(absl::string_view line,
                                               const std::optional<Frame>& frame) {
  constexpr std::array kVerbs = {"block", "clear", "reach", "path", "would-cut", "save"};
  constexpr std::array kArguments = {
      "X Y [X2 Y2]", "X Y [X2 Y2]", "AX AY BX BY", "AX AY BX BY", "X1 Y1 [X2 Y2] AX AY BX BY",
      "FILE"};
  if (std::ssize(line) > kMaxLineBytes) return LineLimitError();
  line = absl::StripAsciiWhitespace(absl::StripPrefix(line, "\xEF\xBB\xBF"));
  if (line.empty() || line[0] == '#') return LiveCommand{};
  const absl::string_view word = line.substr(0, line.find_first_of(" \t,;"));
  const absl::StatusOr<Verb> verb = ParseName<Verb>(word, kVerbs);
  if (!verb.ok()) return Invalid(Quoted(word), " is not one of ", absl::StrJoin(kVerbs, ", "));
  LiveCommand command = {.verb = *verb};
  const auto usage = [&] {
    const auto i = static_cast<size_t>(*verb);
    return Invalid(kVerbs.at(i), " takes ", kArguments.at(i));
  };

  absl::string_view rest = absl::StripLeadingAsciiWhitespace(line.substr(word.size()));
  if (*verb == Verb::kSave) {
    if (rest.size() >= 2 && rest[0] == '"' && rest.back() == '"')
      rest = rest.substr(1, rest.size() - 2);
    if (rest.empty() || rest == "-" || rest.find('\0') < rest.size()) return usage();
    command.file = std::string(rest);
    return command;
  }

  const Fields words = Words(rest.substr(0, rest.find('#')));
  const bool is_edit = *verb == Verb::kBlock || *verb == Verb::kClear;
  const bool has_rect = is_edit || *verb == Verb::kWouldCut;
  const size_t fewest = (has_rect ? 2 : 0) + (is_edit ? 0 : 4);
  if (words.size() != fewest && !(has_rect && words.size() == fewest + 2)) return usage();
  const std::span<const absl::string_view> fields = words;
  if (words.size() > fewest) {
    GR_ASSIGN(command.rect, ParseRect(fields.first(4), frame));
  } else if (has_rect) {
    GR_ASSIGN(const Point cell, ParsePoint(fields.first(2), frame));
    command.rect = Rect::OfCell(cell);
  }
  if (is_edit) return command;
  GR_ASSIGN(command.query.from, ParsePoint(fields.last(4).first(2), frame));
  GR_ASSIGN(command.query.to, ParsePoint(fields.last(2), frame));
  return command;
}

absl::Status ReadLiveCommands(int descriptor, const std::optional<Frame>& frame,
                              absl::FunctionRef<void(const absl::StatusOr<LiveCommand>&)> obey,
                              absl::FunctionRef<absl::Status()> before_waiting) {
  std::array<char, 1 << 16> chunk{};
  std::string line;
  while (true) {
    GR_TRY(before_waiting());
    const ssize_t count = read(descriptor, chunk.data(), chunk.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0)
      return Invalid("cannot read a command: ", std::generic_category().message(errno));
    if (count == 0) break;
    for (const char c : std::span(chunk).first(count)) {
      if (c == '\n') {
        obey(LiveCommand::Parse(line, frame));
        line.clear();
      } else if (std::ssize(line) <= kMaxLineBytes) {
        line += c;
      }
    }
  }
  obey(LiveCommand::Parse(line, frame));
  return absl::OkStatus();
}

}  // namespace gridreach
