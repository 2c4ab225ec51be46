#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gridreach/files.h"
#include "gridreach/frame.h"

namespace gridreach {

// A ROS map's YAML file, with the meaning that Nav2's map server gives it.
struct RosHeader {
  enum class Mode { kTrinary, kScale, kRaw };
  enum class Occupancy { kPassable, kOccupied, kUnknown };

  std::string image;
  Frame frame;
  bool negate = false;
  float occupied_thresh = 0;
  float free_thresh = 0;
  Mode mode = Mode::kTrinary;

  static absl::StatusOr<RosHeader> Read(const std::string& path, Files& files);

  Occupancy Classify(int grey, int alpha) const;
};

}  // namespace gridreach
