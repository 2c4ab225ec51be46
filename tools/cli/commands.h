// The commands, and what their help says beyond their flags.

#pragma once

#include <array>

#include "gridreach/request.h"

namespace gridreach::cli {

struct Command {
  Op op;
  const char* summary;
  std::array<const char*, 3> examples;  // The first is also in the main help.
  const char* more = "";
};

inline constexpr std::array kCommands = {
    Command{Op::kReach,
            "Say whether one point can reach another, and if not, why",
            {"map.txt --from 0,0 --to 99999,99999 --why --breach",
             "obstacles.csv --size 100000x100000 --queries pairs.csv",
             "office.yaml --from 1.5,2 --to 12,-3.25 --radius 0.3 --nearest"}},
    Command{Op::kPath,
            "Find an exact shortest path",
            {"map.txt --from 0,0 --to 99999,99999 --diagonal clear",
             "level.txt --costs '~=5' --from 1,1 --to 30,12 --to 4,20 --json",
             "map.txt --terrain zones.csv --starts depots.csv --goals shops.csv"}},
    Command{Op::kField,
            "Find the length from many points to the nearest of some sources",
            {"map.txt --goals bases.csv --points units.csv",
             "level.png --from 40,25 --limit 30 --diagonal clear -o range.npy"}},
    Command{Op::kRegions,
            "List the connected regions, largest first",
            {"map.txt", "map.txt --at 500,500 --json", "plan.png --agent 12 -o labels.npy"}},
    Command{Op::kCuts,
            "List the cells whose blocking would split a region",
            {"map.txt --from 0,0 --to 99999,99999", "level.png --agent 2 --json"}},
    Command{Op::kRoute,
            "Find a shortest route on a road graph",
            {"roads.csv --from Aldmoor --to Highwick", "rome.gr --queries pairs.csv"}},
    Command{Op::kLive,
            "Edit a map and query it, one line of standard input at a time",
            {"map.txt", "map.gri --json < lines.txt"},
            R"(

Plain lines:
  block X Y [X2 Y2]    clear X Y [X2 Y2]    cost X Y [X2 Y2] C    save FILE
  reach AX AY BX BY    path AX AY BX BY     would-cut X1 Y1 X2 Y2 AX AY BX BY
  set X Y ..#/#..      link AX AY BX BY C   remove GROUP          mark    undo
An edit may end with group=NAME.

A JSON request gets one JSON line back. Any command is an "op", and its flags are keys:
  {"id":1,"op":"block","rect":[5,0,5,9]}
  {"id":2,"op":"path","from":[0,0],"to":[9,0],"nearest":true})"},
    Command{Op::kView, "Explore and edit a map in the browser", {"map.txt", "map.gri --port 8080"}},
    Command{Op::kDraw,
            "Draw a map, with a path or the wall that blocks it",
            {"map.txt --from 0,0 --to 99999,99999 -o map.png",
             "map.txt --window 500,500,599,599 --rooms --cuts -o close.png",
             "map.txt --field --goals bases.csv -o field.png"}},
    Command{Op::kIndex,
            "Save a map's index, which every command opens much faster",
            {"map.txt -o map.gri", "land.geojson --resolution 0.01 -o land.gri"}},
    Command{
        Op::kGen,
        "Write a test map",
        {"scatter --size 100000x100000 --count 1000000 -o map.txt",
         "caves --size 512x512 --seed 7 -o caves.png", "zones --size 100000x100000 -o zones.csv"}},
    Command{Op::kPairs,
            "Write random pairs of points that can reach each other",
            {"map.txt --count 1000 -o pairs.csv", "arena.map --count 100 -o arena.map.scen"}},
};

}  // namespace gridreach::cli
