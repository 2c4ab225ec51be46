#include "path_list.h"

#include "call.h"

namespace gridreach::c {

void PathList::Clear() {
  // The memory of a game's usual batch is used again, and that of a huge one is given back.
  constexpr size_t kMostKept = 1 << 16;
  if (places_.capacity() + paths_.capacity() > kMostKept) *this = {};
  paths_.clear();
  places_.clear();
  links_.clear();
  names_.clear();
}

void PathList::AddPlaces(std::span<const Point> cells, const Units& units) {
  const size_t size = units.dimensions();
  const bool are_plain = !units.frame() && !units.has_floors();
  places_.resize(places_.size() + size * cells.size());
  double* place = std::span(places_).last(size * cells.size()).data();
  for (const Point cell : cells) {
    if (are_plain) {  // The call would take a fifth of a path's time in a maze.
      place[0] = cell.x;
      place[1] = cell.y;
    } else {
      units.PlaceOf(cell, {place, size});
    }
    place += size;
  }
}

gr_path& PathList::Add(const Path& path, const Units& units, const Legend& legend,
                       bool with_cells) {
  const bool has_steps = path.found() && path.has_steps();
  gr_path record = {.length = path.length() * units.cell_size(),
                    .distance = path.distance() * units.cell_size(),
                    .straight = has_steps ? path.straight() : -1,
                    .diagonal = has_steps ? path.diagonal() : -1,
                    .turns = path.turns().value_or(-1),
                    .status = static_cast<int32_t>(path.outcome()),
                    .start = path.start_choice(),
                    .goal = path.choice(),
                    .waypoint_count = path.waypoints().size(),
                    .link_count = path.links().size()};
  AddPlaces(path.waypoints(), units);
  if (with_cells && path.found()) {
    if (path.cell_count() + std::ssize(places_) / 2 > kMaxPoints) {
      Ok(absl::ResourceExhaustedError(
          absl::StrCat("`cells` is limited to ", kMaxPoints, " cells")));
    }
    path.ForEachCell([&](Point cell) {
      AddPlaces({&cell, 1}, units);
      ++record.cell_count;
      return true;
    });
  }
  for (const LinkTaken& taken : path.links()) {
    const std::string& name = names_.emplace_back(legend.FindLink(taken.link)->name);
    links_.push_back(
        {static_cast<int32_t>(taken.link), static_cast<int32_t>(taken.waypoint), name.c_str()});
  }
  return paths_.emplace_back(record);
}

const gr_path* PathList::Finish(const Units& units) {
  const double* place = places_.data();
  const gr_link* link = links_.data();
  for (gr_path& path : paths_) {
    path.waypoints = place;
    path.cells = path.waypoints + path.waypoint_count * units.dimensions();
    path.links = link;
    place = path.cells + path.cell_count * units.dimensions();
    link += path.link_count;
  }
  return paths_.data();
}

}  // namespace gridreach::c
