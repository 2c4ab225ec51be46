// What beams cross: a map, or a part of one, as patches.

#pragma once

#include <cstdint>
#include <span>

#include "paths/terrain/patch_graph.h"
#include "paths/work.h"

namespace gridreach {

// The cells of `window` that are outside `solid`, which may reach beyond it. `terrain` is that of
// the window. A cost for each cell can make a patch of each, so those count against `max_bytes`.
absl::StatusOr<PatchGraph> BuildBeamPatches(const Rect& window, const Legend& terrain,
                                            std::span<const Rect> solid, int64_t max_patches,
                                            int64_t max_bytes);

// About what BuildBeamPatches takes.
int64_t WorkOfBeamPatches(const Bulk& bulk);

}  // namespace gridreach
