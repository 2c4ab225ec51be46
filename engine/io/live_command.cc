#include "io/live_command.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "base/names.h"
#include "io/fields.h"

namespace gridreach {

absl::StatusOr<LiveCommand> LiveCommand::Parse(absl::string_view line,
                                               const std::optional<Frame>& frame) {
  constexpr std::array kVerbs = {"block", "clear", "reach", "path", "would-cut", "save"};
  constexpr std::array kArguments = {
      "X Y [X2 Y2]", "X Y [X2 Y2]", "AX AY BX BY", "AX AY BX BY", "X1 Y1 X2 Y2 AX AY BX BY",
      "FILE"};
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
  if (words.size() != (*verb == Verb::kWouldCut ? 8 : 4) && !(is_edit && words.size() == 2)) {
    return usage();
  }
  std::array<Point, 4> points;
  const size_t count = words.size() / 2;
  for (size_t i = 0; i < count; ++i) {
    GR_ASSIGN(points.at(i), ParsePoint(std::span(words).subspan(2 * i, 2), frame));
  }
  command.rect = Rect::OfCorners(points[0], points[count == 1 ? 0 : 1]);
  if (!is_edit) command.query = {points.at(count - 2), points.at(count - 1)};
  return command;
}

}  // namespace gridreach
