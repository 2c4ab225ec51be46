// Turns the command line into a Request. Only this file knows CLI11.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "commands.h"
#include "gridreach/version.h"
#include "serve.h"
#include "terminal.h"

namespace gridreach::cli {
namespace {

constexpr int kFailure = 2;
constexpr int kHelpColumn = 30;

absl::Status Misuse(const std::string& message) { return absl::InvalidArgumentError(message); }

std::string Example(const Command& command, const char* arguments) {
  return std::string("\n  gridreach ") + Name(command.op) + " " + arguments;
}

// Binds each of the command's flags to its option of `request`. The values stay text, as the
// engine's parsers are stricter than CLI11's. The first that is wrong sets `status`.
void Bind(CLI::App& app, Request& request, absl::Status& status, Terminal& terminal) {
  for (const Option& option : Options()) {
    if (!option.AppliesTo(request.op)) continue;
    const bool is_switch = option.kind == Option::Kind::kSwitch;
    const auto set = [&, is_switch](const CLI::results_t& texts) {
      for (const std::string& text : texts) {
        status.Update(option.Set(request, is_switch ? "true" : text));
      }
      return true;
    };
    const std::string name = terminal.Spell(option, "");
    CLI::Option* flag =
        app.add_option(name == "-o" ? "-o,--output" : name, set, terminal.Spelled(option.help));
    if (*option.group == '\0') {
      flag->required();
    } else if (is_switch) {
      flag->group(option.group)->expected(0)->disable_flag_override()->take_last();
    } else {
      flag->group(option.group)->type_name(option.value);
    }
    if (option.kind == Option::Kind::kRepeated) flag->take_all();
  }
  app.add_flag("--stats", terminal.stats, "Print each stage's size and time to standard error")
      ->group("Other");
}

absl::StatusOr<bool> Main(int argc, char** argv) {
  Terminal terminal;
  Request request;
  absl::Status status;
  CLI::App app("Exact reachability and shortest paths on grids too big to store.", "gridreach");
  app.get_formatter()->column_width(kHelpColumn);
  app.set_version_flag("--version", std::string("gridreach ") + Version());

  // Declaring flags takes longer than many answers do, so only the named command gets its own.
  const std::string word = argc > 1 ? argv[1] : "";
  const auto* named = std::ranges::find(kCommands, word, [](auto& c) { return Name(c.op); });
  std::string footer = "Examples:";
  if (named != kCommands.end()) {
    request.op = named->op;
    for (const char* example : named->examples) footer += example ? Example(*named, example) : "";
    CLI::App* command = app.add_subcommand(word, named->summary)->footer(footer + named->more);
    Bind(*command, request, status, terminal);
  } else if (!word.empty() && word[0] != '-') {
    return Misuse("'" + word + "' is not a command; gridreach --help lists them");
  } else {
    for (const Command& command : kCommands) {
      app.add_subcommand(Name(command.op), command.summary);
      footer += Example(command, command.examples[0]);
    }
    app.footer(footer + "\n\nA point is X,Y: column, then row. Each command has its own --help.");
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) return Misuse(error.what() + std::string("; see --help"));
    std::ostringstream help;
    app.exit(error, help);
    status = terminal.Write(help.str());
    return status.ok() ? absl::StatusOr<bool>(true) : status;
  }
  if (named == kCommands.end()) return Misuse("name a command; gridreach --help lists them");
  if (status.ok() && request.op == Op::kView) status = viewer::Serve(request, terminal);
  const absl::StatusOr<bool> answer = status.ok() ? RunCommand(request, terminal) : status;
  return answer.ok() ? answer : Misuse(terminal.Spelled(answer.status().message()));
}

int Fail(absl::string_view message) {
  std::fprintf(stderr, "gridreach: %.*s\n", static_cast<int>(message.size()), message.data());
  return kFailure;
}

}  // namespace
}  // namespace gridreach::cli

int main(int argc, char** argv) {
  using gridreach::cli::Fail;
  std::signal(SIGXFSZ, SIG_IGN);  // So that a file size limit is an ordinary write error.
  try {
    const absl::StatusOr<bool> answer = gridreach::cli::Main(argc, argv);
    return answer.ok() ? (*answer ? 0 : 1) : Fail(answer.status().message());
  } catch (const std::bad_alloc&) {
    return Fail("out of memory");
  } catch (const std::exception& error) {
    return Fail(error.what());
  }
}
