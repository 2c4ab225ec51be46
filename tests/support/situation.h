// A random map in a random form, and the same map for the oracle.

#pragma once

#include <optional>
#include <string>

#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {

// It draws each feature by itself, so every pair of them soon meets: terrain of either kind, what
// else is on the map, floors, links, edits with marks, and being saved and opened.
class Situation {
 public:
  Situation(const Scene& scene, Dice& dice);

  // The cells that the oracle knows. The rest of the map is walled off from them.
  const Rect& yard() const { return truth_.bounds(); }
  const Map& truth() const { return truth_; }
  const Model& model() const { return model_; }
  const std::string& story() const { return story_; }
  // Whether nothing but the yard is within `distance` of it.
  bool IsAloneWithin(double distance) const { return is_whole_map_ || distance < 9; }
  // In the yard, or sometimes outside the map.
  Point PickPoint(Dice& dice) const;

  Outcome Reach(Point from, Point to);
  Outcome Visible(Point from, Point to);
  std::vector<Outcome> Visible(std::span<const Query> queries);
  absl::StatusOr<Path> FindPath(std::span<const Point> starts, std::span<const Point> goals,
                                const PathOptions& options);
  absl::StatusOr<std::vector<Path>> FindPaths(std::span<const Query> queries,
                                              const PathOptions& options, int threads);
  Snapper NewSnapper(double distance);
  absl::StatusOr<Field> BuildField(std::span<const Rect> sources, const FieldOptions& options);

 private:
  Map InALargerMap(Dice& dice);
  void AddTerrain(Map& map, Dice& dice);
  void AddFloor(Dice& dice);
  // The yard, or one of its floors.
  Rect PickArea(Dice& dice) const;
  void Edit(Dice& dice);
  void EditLinks(Dice& dice);

  Map truth_;
  Model model_;
  bool is_whole_map_ = true;
  std::string story_;
  // One of these is set.
  std::optional<Index> index_;
  std::optional<LiveIndex> live_;
};

}  // namespace gridreach
