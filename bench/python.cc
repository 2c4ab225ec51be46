// The Python package beside its peers. python_jobs.py times both sides of each job.

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "workloads.h"

namespace gridreach::bench {
namespace {

std::string RunJobs(const std::string& python, const std::string& job) {
  setenv("GRIDREACH_PYTHON", python.c_str(), /*overwrite=*/1);
  setenv("GRIDREACH_SCRIPT", GRIDREACH_SOURCE "/bench/python_jobs.py", /*overwrite=*/1);
  setenv("GRIDREACH", GRIDREACH_BINARY, /*overwrite=*/1);
  setenv("GRIDREACH_JOB", job.c_str(), /*overwrite=*/1);
  FILE* pipe = popen(R"("$GRIDREACH_PYTHON" "$GRIDREACH_SCRIPT" "$GRIDREACH_JOB")", "r");
  std::string output(1 << 16, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  Require(pclose(pipe) == 0, "Python failed");
  return output;
}

void AddPython(Suite& suite, const PeerPaths& peers) {
  const std::string python = peers["python"];
  if (python.empty()) return;
  suite.Table("From Python, against the peer that is named");
  std::istringstream jobs(RunJobs(python, ""));
  for (std::string job; std::getline(jobs, job);) {
    const std::string name = suite.Time("python/" + job, [=](benchmark::State& state) {
      while (state.KeepRunning()) {
        std::istringstream(RunJobs(python, job)) >> state.counters["ours"].value >>
            state.counters["theirs"].value;
      }
    });
    suite.Row(job, name + ":ours", {name + ":theirs"});
  }
}

const Topic kPythonTopic("python", AddPython);

}  // namespace
}  // namespace gridreach::bench
