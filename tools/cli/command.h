// What a command is. Each is defined in the file of its name.

#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/status.h"

namespace gridreach::cli {

struct Flag {
  std::string name;   // "--from"; or "MAP", for the argument.
  std::string value;  // What it takes, for the help. Empty for a switch.
  std::string help;
};

struct FlagGroup {
  std::string title;
  std::vector<Flag> flags;
};

// What the user gave, as text: the engine's parsers are stricter than CLI11's.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::string> given) : given_(std::move(given)) {}

  bool Has(const std::string& name) const { return given_.contains(name); }
  std::string Text(const std::string& name, const std::string& otherwise = "") const {
    return Has(name) ? given_.at(name) : otherwise;
  }

  // If the flag was given, sets `target` to what `parse` makes of it. An error names the flag.
  template <typename Target, typename Parse>
  absl::Status Read(const std::string& name, Target& target, const Parse& parse) const {
    if (!Has(name)) return absl::OkStatus();
    GR_ASSIGN(target, At(name, parse(given_.at(name))));
    return absl::OkStatus();
  }

 private:
  std::map<std::string, std::string> given_;
};

// An error is exit status 2.
enum class Exit { kYes = 0, kNo = 1 };

class Output;

struct Command {
  std::string name;
  std::string summary;
  Flag argument;
  std::vector<FlagGroup> groups;
  std::vector<std::string> examples;
  std::function<absl::StatusOr<Exit>(const Arguments&, Output&)> run;
};

Command ReachCommand();
Command PathCommand();
Command RegionsCommand();
Command RouteCommand();
Command GenCommand();
Command IndexCommand();
Command LiveModeCommand();
Command DrawCommand();

}  // namespace gridreach::cli
