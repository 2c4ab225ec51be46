#include "terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace gridreach::cli {

Terminal::Terminal() : shows_progress_(isatty(STDERR_FILENO) != 0) {
  is_terminal = isatty(STDOUT_FILENO) != 0;
  has_colour = is_terminal && std::getenv("NO_COLOR") == nullptr;
  winsize size = {};
  if (is_terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    columns = size.ws_col;
  }
}

absl::Status Terminal::Write(absl::string_view text) {
  if (is_terminal) EraseProgress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return absl::UnavailableError("standard output: cannot write: " +
                                std::generic_category().message(errno));
}

void Terminal::Note(absl::string_view line) {
  EraseProgress();
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

std::string Terminal::Spell(const Option& option, const std::string& value) const {
  const std::string name = option.name;
  if (*option.group == '\0') return option.value;
  return (name == "output" ? "-o" : "--" + name) + (value.empty() ? "" : " " + value);
}

std::string Terminal::Spelled(absl::string_view message) const {
  return Respell(message, [this](auto&... named) { return Spell(named...); });
}

void Terminal::EraseProgress() {
  if (std::exchange(progress_is_showing_, false)) std::fputs("\r\x1b[K", stderr);
}

bool Terminal::OnProgress(const char* stage, int64_t done, int64_t total) {
  if (!shows_progress_) return true;
  const Clock::time_point now = Clock::now();
  if (now < next_update_) return true;
  next_update_ = now + std::chrono::milliseconds(100);
  const std::chrono::duration<double> elapsed = now - start_;
  std::fprintf(stderr, "\r\x1b[K%.0f s: %s", elapsed.count(), stage);
  if (total > 0) std::fprintf(stderr, " %" PRId64 "%%", 100 * done / total);
  progress_is_showing_ = true;
  return true;
}

void Terminal::OnStageEnd(const char* stage, int64_t size, const char* unit, double seconds) {
  if (!stats) return;
  EraseProgress();
  std::fprintf(stderr, "%-14s %9.2f ms  %" PRId64 " %s\n", stage, 1000 * seconds, size, unit);
}

}  // namespace gridreach::cli
