#include "gridreach/draw.h"

#include <cstdlib>
#include <iostream>

#include "absl/strings/match.h"
#include "answers.h"
#include "reporter.h"
#include "text/fields.h"

namespace gridreach::cli {
namespace {

absl::StatusOr<Exit> Run(const Arguments& arguments, Output& out) {
  const bool to_file = arguments.Has("--output");
  const std::string path = arguments.Text("--output");
  if (to_file && !absl::EndsWithIgnoreCase(path, ".png") && (path != "-" || Output::IsTerminal())) {
    return Invalid("-o needs a file name that ends in .png");
  }
  DrawOptions options = {.layers = {.rooms = arguments.Has("--rooms")}};
  std::optional<Query> query;
  GR_ASSIGN(const PathOptions search, PathOptionsOf(arguments));
  GR_TRY(arguments.Read("--width", options.width, Between(1, kMaxPictureSide)));
  if (!to_file) options.fit = std::min(Output::Columns(), 100);

  GR_ASSIGN(const OpenedMap map, OpenMap(arguments));
  GR_TRY(arguments.Read("--window", options.window, [&](const std::string& text) {
    return ParseCover(Words(text), map.units.frame());
  }));
  const Legend& legend = map.index.legend();
  if (arguments.Has("--from") || arguments.Has("--to") || (legend.start && legend.goal)) {
    GR_ASSIGN(query, QueryOf(arguments, map));
    GR_ASSIGN(options.overlays, OverlaysOf(map.index, *query, search));
  }
  const bool in_colour = Output::IsTerminal() && std::getenv("NO_COLOR") == nullptr;
  if (!to_file && !in_colour) {
    // Plain text is not enlarged: a character is a cell.
    const Rect window =
        options.window.value_or(map.index.bounds()).Intersection(map.index.bounds());
    options.fit = static_cast<int32_t>(
        std::clamp<int64_t>(std::max(window.width(), window.height()), 1, options.fit));
  }
  GR_ASSIGN(const Picture picture, Draw(map.index, options));
  const Outcome outcome = query ? map.index.Reach(query->from, query->to) : Outcome::kReachable;
  if (outcome < Outcome::kUnreachable) {  // The picture has neither a path nor a wall to say why.
    Text note;
    PutSentence(note, map, *query, outcome);
    Reporter::EraseProgress();
    std::cerr << note.view() << '\n';
  }
  if (to_file) {
    GR_TRY(SavePng(picture, path));
  } else {
    out << (in_colour ? picture.ToTerminal() : picture.ToText());
  }
  return Exit::kYes;
}

}  // namespace

Command DrawCommand() {
  return {"draw",
          "Draw a map, with a path or the wall that blocks it",
          MapArgument(),
          {{"Picture",
            {{"--from", "X,Y", "Mark a start"},
             {"--to", "X,Y", "Mark a goal, and draw the shortest path or the wall"},
             {"--nearest", "", "If the goal cannot be reached, draw the path that gets nearest"},
             {"--window", "X1,Y1,X2,Y2", "The part to draw (default: all of it)"},
             {"--width", "PIXELS", "The picture's width (default: up to 1000)"},
             {"--rooms", "", "Outline the rooms"},
             {"--output", "FILE.png", "Where to write it (default: draw in the terminal)"}}},
           SearchFlags(),
           ModelFlags(),
           MapFlags()},
          {"draw map.txt --from 0,0 --to 99999,99999 -o map.png",
           "draw map.txt --window 500,500,599,599 --rooms -o close.png"},
          Run};
}

}  // namespace gridreach::cli
