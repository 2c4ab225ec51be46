// The parts of answers that reach, path and live share.

#pragma once

#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "flags.h"
#include "output.h"
#include "units.h"

namespace gridreach::cli {

inline Exit ExitFor(Outcome outcome) {
  return outcome == Outcome::kReachable ? Exit::kYes : Exit::kNo;
}

// "1 cell", "2 cells".
void PutCount(Text& out, int64_t count, const char* noun);

// A line for a person, without its end: "goal-blocked: 3,4 is blocked".
void PutSentence(Text& out, const OpenedMap& map, const Query& query, Outcome outcome);
void PutNearestSentence(Text& out, const Units& units, const std::optional<Point>& nearest);

// An object up to its status and nearest cell, left open for more.
void PutJsonStart(Text& out, const Units& units, const Query& query, Outcome outcome,
                  const std::optional<Point>& nearest = std::nullopt);
// A whole line. `cells` may make it very long, so it is flushed along the way.
absl::Status PutPathJson(Output& out, const Units& units, const Query& query, const Path& path,
                         bool cells);
// Every cell of the path, with `open` and `close` round each and `between` between them.
absl::Status PutCells(Output& out, const Units& units, const Path& path, const char* open,
                      const char* close, const char* between);

// ",3,4", or ",," for none.
void PutCsvNearest(Text& out, const Units& units, const std::optional<Point>& nearest);

// Streams --queries through `answer`, `chunk` at a time, under a CSV header unless --json is set.
// Returns the number of queries.
absl::StatusOr<int64_t> AnswerFile(const Arguments& arguments, const OpenedMap& map, Output& out,
                                   const char* more_columns, size_t chunk,
                                   absl::FunctionRef<absl::Status(std::span<const Query>)> answer);

}  // namespace gridreach::cli
