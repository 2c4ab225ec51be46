#include "process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "absl/strings/str_split.h"
#include "workloads.h"

namespace gridreach::bench {

// Status 1 is an answer too.
void Spawn(Words words) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  }
  pid_t child = 0;
  int status = -1;
  if (posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0) {
    waitpid(child, &status, 0);
  }
  posix_spawn_file_actions_destroy(&actions);
  const int allowed = std::ranges::count(words, "--from") > 0 ? 1 : 0;
  Require(WIFEXITED(status) && WEXITSTATUS(status) <= allowed, words[0] + " failed");
}

Words Ours(const std::string& flags, const Words& files) {
  Words words = absl::StrSplit(flags, ' ');
  words.insert(words.begin(), GRIDREACH_BINARY);
  words.insert(words.end(), files.begin(), files.end());
  return words;
}

std::string TimeProcess(Suite& suite, const std::string& name,
                        const std::function<Words()>& command) {
  return suite.Time("process/" + name, [=](benchmark::State& state) {
    const Words words = command();
    while (state.KeepRunning()) Spawn(words);
  });
}

// By GNU time: a child's own figure starts from its parent's, which here is large.
std::string PeakMemory(Suite& suite, const std::string& name,
                       const std::function<Words()>& command) {
  const auto body = [=](benchmark::State& state) {
    Words words = command();
    words.insert(words.begin(), {"time", "--quiet", "-f", "%M", "-o", Scratch("peak")});
    while (state.KeepRunning()) Spawn(words);
    double kibibytes = 0;
    std::ifstream(Scratch("peak")) >> kibibytes;
    state.counters["bytes"] = 1024 * kibibytes;
  };
  return suite.Time("memory/" + name, body) + ":bytes";
}

}  // namespace gridreach::bench
