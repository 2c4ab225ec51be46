// Turns the command line into a Command and its Arguments. Only this file knows CLI11.

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "command.h"
#include "gridreach/version.h"
#include "output.h"
#include "reporter.h"

namespace gridreach::cli {
namespace {

constexpr int kFailure = 2;

int Fail(absl::string_view message) {
  std::fprintf(stderr, "gridreach: %.*s\n", static_cast<int>(message.size()), message.data());
  return kFailure;
}

std::string Examples(const std::vector<std::string>& lines) {
  std::string text = "Examples:";
  for (const std::string& line : lines) absl::StrAppend(&text, "\n  gridreach ", line);
  return text;
}

void Declare(const Command& command, CLI::App& app) {
  CLI::App* sub = app.add_subcommand(command.name, command.summary);
  sub->footer(Examples(command.examples));
  sub->add_option(command.argument.name)->description(command.argument.help)->required();
  for (const auto& [title, flags] : command.groups) {
    for (const Flag& flag : flags) {
      const std::string names = flag.name == "--output" ? "-o,--output" : flag.name;
      CLI::Option* option = flag.value.empty() ? sub->add_flag(names)->disable_flag_override()
                                               : sub->add_option(names)->type_name(flag.value);
      option->description(flag.help)->group(title);
    }
  }
  sub->add_flag("--stats")->description("Print each stage's size and time to standard error");
}

absl::StatusOr<Exit> Run(const Command& command, const CLI::App& parsed, Output& out) {
  std::map<std::string, std::string> given;
  for (const CLI::Option* option : parsed.get_options()) {
    if (option->count() > 0) given[option->get_name()] = option->results().back();
  }
  const Arguments arguments(std::move(given));
  const Reporter reporter(arguments.Has("--stats"));
  return command.run(arguments, out);
}

int Main(int argc, char** argv) {
  const std::vector<Command> commands = {ReachCommand(),    PathCommand(), RegionsCommand(),
                                         RouteCommand(),    GenCommand(),  IndexCommand(),
                                         LiveModeCommand(), DrawCommand()};
  CLI::App app("Exact reachability and shortest paths on grids too big to store.", "gridreach");
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", absl::StrCat("gridreach ", Version()));
  app.require_subcommand(0, 1);
  std::vector<std::string> examples;
  for (const Command& command : commands) {
    Declare(command, app);
    examples.push_back(command.examples.front());
  }
  app.footer(Examples(examples) + "\n\nEach command has its own --help.");

  Output out;
  absl::StatusOr<Exit> result = Invalid("name a command; gridreach --help lists them");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty() && argc > 1 && argv[1][0] != '-') {
      return Fail(absl::StrCat("'", argv[1], "' is not a command; gridreach --help lists them"));
    }
    if (error.get_exit_code() != 0) return Fail(absl::StrCat(error.what(), "; see --help"));
    std::ostringstream help;
    app.exit(error, help);
    out << help.str();
    const absl::Status flushed = out.Flush();
    return flushed.ok() ? 0 : Fail(flushed.message());
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name))
      result = Run(command, *app.get_subcommand(command.name), out);
  }
  const absl::Status flushed = out.Flush();
  if (!result.ok()) return Fail(result.status().message());
  return flushed.ok() ? static_cast<int>(*result) : Fail(flushed.message());
}

}  // namespace
}  // namespace gridreach::cli

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a file size limit is an ordinary write error.
  try {
    return gridreach::cli::Main(argc, argv);
  } catch (const std::bad_alloc&) {
    return gridreach::cli::Fail("out of memory");
  } catch (const std::exception& error) {
    return gridreach::cli::Fail(error.what());
  }
}
