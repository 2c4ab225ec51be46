// The colours of regions, fields and marks are from Paul Tol's schemes for colour-blind readers.
// The viewer's legend, in tools/viewer/page/style.css, repeats them.

#pragma once

#include <array>
#include <cstddef>

#include "gridreach/draw.h"

namespace gridreach::palette {

inline constexpr Colour kPaper = {0xfb, 0xfa, 0xf6};  // The largest region.
inline constexpr Colour kInk = {0x24, 0x29, 0x33};
inline constexpr Colour kTooTight = {0xc3, 0xbb, 0xd9};  // Free, but the mover does not fit.
inline constexpr Colour kWhite = {0xff, 0xff, 0xff};
inline constexpr Colour kCellEdge = {0x8a, 0x90, 0x9c};
inline constexpr Colour kRoughGround = {0xa0, 0x80, 0x50};
inline constexpr Colour kEasyGround = {0x88, 0xbb, 0xcc};
inline constexpr Colour kRoomEdge = {0xee, 0x77, 0x33};

inline constexpr Colour kPath = {0x00, 0x77, 0xbb};
inline constexpr Colour kWall = {0xcc, 0x33, 0x11};
inline constexpr Colour kBreach = {0xff, 0xb0, 0x00};
inline constexpr Colour kCut = {0xaa, 0x33, 0x77};
inline constexpr Colour kLink = {0xee, 0x77, 0x33};
inline constexpr Colour kStart = {0x00, 0x99, 0x88};
inline constexpr Colour kGoal = {0xee, 0x33, 0x77};

// From a field's sources to the end of its range.
inline constexpr std::array<Colour, 6> kField = {{{0xfe, 0xda, 0x8b},
                                                  {0xea, 0xf0, 0xb5},
                                                  {0xb5, 0xdd, 0xd8},
                                                  {0x8d, 0xcb, 0xe4},
                                                  {0x88, 0xa5, 0xdd},
                                                  {0x9d, 0x7d, 0xb2}}};

// By its place in Index::Regions().
inline Colour OfRegion(size_t rank) {
  static constexpr std::array<Colour, 7> kOthers = {{{0x77, 0xaa, 0xdd},
                                                     {0xee, 0xdd, 0x88},
                                                     {0x44, 0xbb, 0x99},
                                                     {0xff, 0xaa, 0xbb},
                                                     {0x99, 0xdd, 0xff},
                                                     {0xbb, 0xcc, 0x33},
                                                     {0xee, 0x88, 0x66}}};
  return rank == 0 ? kPaper : kOthers[(rank - 1) % kOthers.size()];
}

}  // namespace gridreach::palette
