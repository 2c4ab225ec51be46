// The protocol of the live command: plain lines and JSON requests.

#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "requests/reply.h"
#include "requests/workspace.h"

namespace gridreach {

class LiveLines {
 public:
  LiveLines(Workspace& map, Reply& out);

  // Obeys each line of `descriptor`, until the input ends. It never waits for more than has been
  // sent, and flushes its answers before it waits. Fails at the end if any line was bad.
  absl::Status Serve(int descriptor);

  // Writes the answer to one line, or its error.
  void Obey(absl::string_view line);
  int64_t bad_lines() const { return bad_lines_; }

 private:
  absl::Status TryPlain(absl::string_view line);
  absl::Status ObeyPlain(absl::string_view line);
  absl::Status Ask(Op op, const Query& query);

  Workspace& map_;
  Reply& out_;
  int64_t line_number_ = 0;
  int64_t bad_lines_ = 0;
};

}  // namespace gridreach
