#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compress/compress.h"

namespace gridreach {

// A point, and the room that holds it.
struct Pin {
  uint32_t room;
  int32_t y;

  friend auto operator<=>(const Pin&, const Pin&) = default;
};

// Splits rooms, so that each pin's row is a room of its own. Returns those rooms.
std::vector<uint32_t> SplitRoomsAt(std::vector<Pin> pins, RoomGraph& graph);

}  // namespace gridreach
