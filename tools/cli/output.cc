#include "output.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/status.h"
#include "reporter.h"

namespace gridreach::cli {
namespace {

absl::Status Put(absl::string_view text) {
  if (text.empty()) return absl::OkStatus();
  if (Output::IsTerminal()) Reporter::EraseProgress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return absl::UnavailableError("standard output: cannot write: " +
                                std::generic_category().message(errno));
}

}  // namespace

absl::Status Output::Flush() {
  absl::Status status = Put(view());
  Clear();
  return status;
}

absl::Status Output::Write(const Text& text) {
  GR_TRY(Flush());
  return Put(text.view());
}

bool Output::IsTerminal() {
  static const bool terminal = isatty(STDOUT_FILENO) != 0;
  return terminal;
}

int Output::Columns() {
  winsize size = {};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace gridreach::cli
