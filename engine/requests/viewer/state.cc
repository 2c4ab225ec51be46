// What the page shows of the map and its mover, and where a point is.

#include <cmath>
#include <filesystem>
#include <numbers>

#include "map/links.h"
#include "reach/index_data.h"
#include "requests/viewer/call.h"

namespace gridreach::page {
namespace {

// Null for a frame that does not name its unit.
const char* UnitOf(const Call& call) {
  if (!call.units().frame()) return "cells";
  return call.facts.format == Format::kRos ? "m" : call.units().length_name();
}

// Without the noise of its trip into cells and back, so that it reads as it was typed.
std::string AsTyped(double length) { return fmt::format("{:.12g}", length); }

void PutSheets(const Call& call) {
  const Sheets& sheets = call.facts.sheets;
  const std::optional<Frame>& frame = call.units().frame();
  Reply& out = call.out;
  std::vector<std::vector<int64_t>> sizes;
  for (const Rect& floor : sheets.floors()) sizes.push_back({floor.width(), floor.height()});
  out.Put("floors", sizes).Put("y_runs_up", call.facts.legend.frame.has_value());
  out.Put("wraps", sheets.wraps()).Put("globe", sheets.globe().has_value());
  out.Put("cell_size", call.units().cell_size());
  if (const char* unit = UnitOf(call)) out.Put("unit", unit);
  if (const char* lengths = call.units().length_name()) out.Put("lengths", lengths);
  // Only then are there walls, breaches and cuts.
  out.Put("is_one_sheet", CheckIsOneSheet(sheets.floors()[0], call.facts.legend, "").ok());
  if (frame) out.Put("resolution", frame->resolution);
  if (frame && frame->yaw != 0) out.Put("turned_by", frame->yaw * 180 / std::numbers::pi);
}

void PutMover(const Call& call) {
  const Model& model = call.facts.model;
  Reply& out = call.out;
  out.Put("diagonal", Name(model.diagonal)).Put("agent", model.agent);
  out.Put("radius", absl::string_view(AsTyped(model.radius * call.units().cell_size())));
  out.Put("has_size", model.agent > 1 || model.radius > 0);
  out.Put("takes_turns", model.diagonal == Diagonal::kNever && !call.facts.legend.is_globe());
}

// The newest, so that one that has just been drawn is among them.
void PutLinks(const Call& call) {
  constexpr int64_t kMostShown = 2000;
  const Legend& legend = call.facts.legend;
  int64_t left = legend.link_count();
  call.out.Put("link_count", left).BeginList("links");
  const auto put = [&](const Link& link) {
    if (left-- <= kMostShown) call.PutLink(link, link.from, link.to);
  };
  if (legend.links != nullptr) legend.links->ForEach(put);
  call.out.EndList();
}

// The question that a page starts with, if its address has none.
void PutFirstQuestion(const Call& call) {
  const Legend& legend = call.facts.legend;
  Reply& out = call.out;
  out.Key("first");
  out.json().StartObject();
  if (legend.start) call.PutPlace("from", *legend.start);
  if (legend.goal) call.PutPlace("to", *legend.goal);
  // On the globe, a click on a coast should give a sea route.
  const Request& opening = call.facts.opening;
  if (opening.snap || legend.is_globe()) {
    out.Put("snap", absl::string_view(AsTyped(opening.snap.value_or(INFINITY))));
  }
  const Turns& turns = opening.search.turns;
  if (opening.turn_cost > 0) out.Put("turn-cost", absl::string_view(AsTyped(*opening.turn_cost)));
  if (turns.leave) out.Put("leave", Name(*turns.leave));
  if (turns.arrive) out.Put("arrive", Name(*turns.arrive));
  out.json().EndObject();
}

}  // namespace

absl::Status AnswerState(const Call& call) {
  const Facts& facts = call.facts;
  const std::string name = std::filesystem::path(facts.opening.subject).filename().string();
  call.out.Put("name", absl::string_view(name)).Put("edits", facts.edits);
  PutSheets(call);
  PutMover(call);
  PutLinks(call);
  PutFirstQuestion(call);
  PutFormats(call);
  return absl::OkStatus();
}

absl::Status AnswerLocate(const Call& call) {
  if (call.Has("text")) {
    GR_ASSIGN(const Point cell, call.CellAt("text"));
    call.PutPlace(cell);
    return absl::OkStatus();
  }
  GR_ASSIGN(const Spot spot, call.SpotAt("at"));
  call.PutPlace(call.facts.sheets.CellAt(spot));
  if (!call.facts.sheets.Contains(spot)) call.out.Put("outside", true);
  return absl::OkStatus();
}

}  // namespace gridreach::page
