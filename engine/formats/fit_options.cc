#include "formats/fit_options.h"

#include <algorithm>

#include "formats/palette.h"
#include "map/checks.h"

namespace gridreach {
namespace {

bool HasValues(Format format) {
  using enum Format;
  return format == kPicture || format == kMatrix || format == kNpy || format == kJson ||
         format == kEsri || format == kRaster || format == kGdal;
}

bool HasTiles(Format format) {
  return HasValues(format) || format == Format::kMovingAi || format == Format::kTiled;
}

// An image has walls of its own, so it takes `blocked` and `costs` only if no other map could.
bool ImagesTakeValues(Format first, const ReadOptions& options) {
  const bool compares = std::ranges::any_of(
      options.blocked, [](const std::string& text) { return Comparison::Parse(text).has_value(); });
  const auto could = [&](const std::string& path) {
    const Format format = FormatOfName(path);
    return format == Format::kAuto ? !compares : HasTiles(format);  // Text may be a matrix.
  };
  return !HasTiles(first) && std::ranges::none_of(options.add, could) &&
         std::ranges::none_of(options.clear, could) && std::ranges::none_of(options.floors, could);
}

// Whether `blocked` and `costs` apply, in a run whose first map is of the format `first`.
bool TakesValues(Format format, Format first, const ReadOptions& options) {
  return format == Format::kImage ? ImagesTakeValues(first, options) : HasTiles(format);
}

void DropValues(ReadOptions& options) {
  options.blocked.clear();
  options.costs.clear();
  options.costs_are_values = false;
}

// Its numbers are costs, unless there is a table of them that no map has taken.
void FitToTerrain(const ReadRun& run, ReadOptions& own) {
  const auto took = [&](Format format) { return TakesValues(format, run.formats[0], run.options); };
  const auto is_of_values = [](const auto& entry) {
    return !absl::EqualsIgnoreCase(entry.first, kNoDataWord);
  };
  if (std::ranges::any_of(run.formats, took)) {
    own.blocked.clear();
    std::erase_if(own.costs, is_of_values);
    own.costs_are_values = false;
  }
  own.costs_are_values |= std::ranges::none_of(own.costs, is_of_values);
  if (own.blocked.empty() && !own.costs_are_values) own.blocked = {"none"};
  own.invert = false;
}

size_t CountOtherFiles(const ReadOptions& options) {
  return options.add.size() + options.clear.size() + options.floors.size() +
         (options.terrain.empty() ? 0 : 1);
}

// The first option that means nothing for any of the formats, or null.
const char* StrayOption(std::span<const Format> formats, const ReadOptions& options) {
  using enum Format;
  const auto has = [&](auto... any) { return (std::ranges::count(formats, any) + ...) > 0; };
  const auto takes_values = [&](Format format) { return TakesValues(format, formats[0], options); };
  if (options.invert && formats[0] == kIndex) return "`invert`";
  if (options.resolution && !HasShapes(formats[0])) return "`resolution`";
  if (options.extent && !HasShapes(formats[0])) return "`extent`";
  if (formats.size() <= CountOtherFiles(options)) return nullptr;  // The rest may suit one to come.

  const auto has_numbers = [&](Format format) { return HasValues(format) || format == kImage; };
  const bool gives_costs = (has_numbers(formats[0]) && takes_values(formats[0])) ||
                           (!options.terrain.empty() && has_numbers(formats.back()));
  const bool has_tiles = gives_costs || std::ranges::any_of(formats, takes_values);
  if (options.costs_are_values && !gives_costs) return "`costs=values`";
  if (!options.columns.empty() && !has(kList)) return "`columns`";
  if (!options.blocked.empty() && !has_tiles) return "`blocked`";
  if (!options.costs.empty() && !has_tiles) return "`costs`";
  const bool has_layer = !options.layer.empty() || !options.more_layers.empty();
  if (has_layer && !has(kTiled, kNpy, kRaster, kVector)) return "`layer`";
  if (options.clip && formats.size() == 1 && !has(kList, kGeoJson, kVector)) return "`clip`";
  if (options.unknown_is_free && !has(kRos)) return "`unknown`";
  if (options.cover && !has(kGeoJson, kVector, kTiled)) return "`cover`";
  return nullptr;
}

}  // namespace

bool HasOtherFiles(const ReadOptions& options) { return CountOtherFiles(options) > 0; }

ReadOptions OptionsFor(Format format, Role role, bool has_own_walls, const ReadRun& run) {
  const ReadOptions& all = run.options;
  ReadOptions own = all;
  own.costs_are_values &= HasValues(format) || format == Format::kImage;
  if (role == Role::kFirst) {
    if (!TakesValues(format, format, all)) DropValues(own);
    return own;
  }
  own.format = Format::kAuto;
  if (role != Role::kFloor) own.bounds.reset();
  if (role == Role::kTerrain) {
    FitToTerrain(run, own);
    return own;
  }
  const Format first = run.formats[0];
  const bool first_took = TakesValues(first, first, all);
  if (!TakesValues(format, first, all) || (has_own_walls && first_took)) DropValues(own);
  // With `blocked`, `invert` says that the values listed are the free ones, so the two go together.
  const bool lists_free = first_took && !all.blocked.empty();
  own.invert = all.invert && (lists_free ? !own.blocked.empty() : role == Role::kFloor);
  if (role == Role::kLaid) {  // Only obstacles are laid.
    for (auto& [value, cost] : own.costs) cost = 1;
    own.costs_are_values = false;
  }
  return own;
}

absl::Status CheckOptions(const std::string& path, std::span<const Format> formats,
                          const ReadOptions& options) {
  const Format format = formats[0];
  const char* const stray = StrayOption(formats, options);
  if (stray == nullptr) return options.bounds ? CheckBounds(*options.bounds) : absl::OkStatus();
  return Invalid(DisplayName(path), ": ", stray, " does not apply to the format '", NameOf(format),
                 "'", format == Format::kIndex ? "; give it when making the index" : "");
}

}  // namespace gridreach
