#include "formats/dimacs.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "gridreach/limits.h"
#include "text/fields.h"

namespace gridreach {
namespace {

// The "p" line.
struct Problem {
  int64_t nodes;
  int64_t arcs;
};

absl::StatusOr<Problem> ParseProblem(const Fields& words) {
  if (words.size() != 4 || !absl::EqualsIgnoreCase(words[1], "sp")) {
    return Invalid("the problem line must be 'p sp NODES ARCS'");
  }
  GR_ASSIGN(const int64_t nodes, ParseWhole(words[2]));
  GR_ASSIGN(const int64_t arcs, ParseWhole(words[3]));
  if (std::min(nodes, arcs) < 0) return Invalid("the counts must be 0 or more");
  if (std::max(nodes, arcs) > kMaxGraphSize) {
    return OverLimit("the graph is past the limit of ", kMaxGraphSize, " nodes or arcs");
  }
  return Problem{nodes, arcs};
}

absl::Status AddArc(const Fields& words, int64_t nodes, RoadGraph::Builder& builder) {
  if (words.size() != 4) return Invalid("an arc must be 'a TAIL HEAD WEIGHT'");
  GR_ASSIGN(const int64_t tail, ParseWhole(words[1]));
  GR_ASSIGN(const int64_t head, ParseWhole(words[2]));
  GR_ASSIGN(const double weight, ParseNumber(words[3]));
  if (std::min(tail, head) < 1 || std::max(tail, head) > nodes) {
    return Invalid("nodes are numbered from 1 to ", nodes);
  }
  return builder.AddRoad(absl::StrCat(tail), absl::StrCat(head), weight);
}

}  // namespace

absl::StatusOr<RoadGraph> ReadDimacs(LineReader lines) {
  RoadGraph::Builder builder(/*directed=*/true);
  std::optional<Problem> problem;
  int64_t arcs = 0;
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) break;
    const Fields words = absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (words.empty() || absl::ascii_tolower(words[0][0]) == 'c') continue;
    if (absl::EqualsIgnoreCase(words[0], "p") && !problem) {
      GR_ASSIGN(problem, At(lines.Location(), ParseProblem(words)));
    } else if (absl::EqualsIgnoreCase(words[0], "a") && problem) {
      if (const auto added = AddArc(words, problem->nodes, builder); !added.ok()) {
        return At(lines.Location(), added);
      }
      ++arcs;
    } else {
      return lines.Error(Quoted(line), " is out of place; DIMACS has 'c' comments, one 'p' line, ",
                         "and then 'a' lines");
    }
  }
  if (!problem) return Invalid(lines.name(), ": there is no 'p sp NODES ARCS' line");
  if (arcs != problem->arcs) {
    return lines.Error("the file has ", arcs, " arcs, but its 'p' line says ", problem->arcs);
  }
  builder.AddNumberedNodes(problem->nodes);
  return std::move(builder).Build();
}

}  // namespace gridreach
