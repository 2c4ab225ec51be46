// What links add to a map view.

#pragma once

#include <memory>

#include "paths/view/map_view.h"
#include "reach/linked_regions.h"

namespace gridreach {

// As MapView::Reach, but it follows links.
Outcome ReachOn(const MapView& map, Point from, Point to);

// The map must have links. Between edits, the first call costs O(links).
const LinkedRegions& LinkedRegionsOf(const MapView& map);

// The same map with other links, which may be none. O(1), and all that was prepared for walking on
// the map still serves.
SharedView WithLinks(const SharedView& map, std::shared_ptr<const Links> links);

// The view to walk on: the one that WithLinks was first given, or else `map` itself.
SharedView WalkedViewOf(const SharedView& map);

}  // namespace gridreach
