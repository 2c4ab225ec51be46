#include "formats/ros.h"

#include "formats/image.h"
#include "formats/readers.h"

namespace gridreach {

RosHeader::Occupancy RosHeader::Classify(int grey, int alpha) const {
  if (mode == Mode::kRaw) {
    return grey < 100    ? Occupancy::kPassable
           : grey == 100 ? Occupancy::kOccupied
                         : Occupancy::kUnknown;
  }
  if (alpha < 255) return Occupancy::kUnknown;
  const float shade = static_cast<float>(grey) / 255.0F;
  const float p = negate ? shade : 1.0F - shade;
  if (p >= occupied_thresh) return Occupancy::kOccupied;
  if (mode == Mode::kScale) return Occupancy::kPassable;
  // Map savers write this grey for unexplored space, and some then write a threshold that frees it.
  constexpr int kUnexplored = 205;
  return p <= free_thresh && grey != kUnexplored ? Occupancy::kPassable : Occupancy::kUnknown;
}

absl::StatusOr<Map> ReadRos(const std::string& path, const ReadOptions& options, Files& files) {
  GR_ASSIGN(const RosHeader header, RosHeader::Read(path, files));
  const bool blocks_unknown = !options.unknown_is_free.value_or(false);
  bool has_unknown = false;
  bool has_free = false;
  std::set<int> greys;
  const auto is_blocked = [&](Shade shade) {
    const RosHeader::Occupancy occupancy = header.Classify(shade.grey, shade.alpha);
    const bool unknown = occupancy == RosHeader::Occupancy::kUnknown;
    const bool blocked = unknown ? blocks_unknown : occupancy == RosHeader::Occupancy::kOccupied;
    has_unknown |= unknown;
    has_free |= !blocked;
    greys.insert(shade.grey);
    return blocked != options.invert;
  };
  // Like the map server, this takes no notice of an EXIF orientation.
  const std::string image = PathBeside(path, header.image);
  GR_ASSIGN(Input input, At(DisplayName(path), Input::Open(files, image)));
  PixelSink sink(is_blocked, GridBuilder::Order::kFromLastRow);
  GR_ASSIGN(Map map, At(DisplayName(path), ReadImage(input, sink)));
  if (!has_free && greys.size() > 1) {
    return Invalid(DisplayName(path), ": the image has the greys ", ListGreys(greys),
                   " of 255, and ", "none is free; check negate, mode and the thresholds",
                   has_unknown ? ", or pass `unknown=free`" : "");
  }
  map.legend().frame = header.frame;
  if (options.report != nullptr) {
    options.report->AddFile(image, Format::kAuto, files);
    options.report->blocked_unknown |= has_unknown && blocks_unknown && !options.invert;
  }
  return map;
}

}  // namespace gridreach
