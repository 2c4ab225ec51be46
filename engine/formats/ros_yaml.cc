// The YAML file of a ROS map. A build that must be small may leave its parser out.

#include "formats/ros.h"

#ifdef GRIDREACH_NO_YAML

#include "base/status.h"

namespace gridreach {

absl::StatusOr<RosHeader> RosHeader::Read(const std::string& path, Files& /*files*/) {
  return Invalid(path, ": this build of gridreach reads no ROS maps; make a .gri with the command");
}

}  // namespace gridreach

#else

#include <yaml-cpp/yaml.h>

#include <array>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "base/names.h"
#include "gridreach/limits.h"
#include "text/fields.h"
#include "text/lines.h"

namespace gridreach {
namespace {

// The keys of a YAML mapping, in lower case. Its errors name the line.
class RosSettings {
 public:
  static absl::StatusOr<RosSettings> Parse(const std::string& text, const std::string& name) {
    RosSettings settings;
    settings.name_ = name;
    const YAML::Node root = YAML::Load(text);
    if (!root.IsMap()) return Invalid(name, ": a ROS map has lines such as 'image: map.pgm'");
    for (const auto& entry : root) {
      const std::string key = absl::AsciiStrToLower(entry.first.Scalar());
      if (!settings.nodes_.emplace(key, entry.second).second) {
        return Invalid(settings.Location(entry.first), ": ", Quoted(key), " is given twice");
      }
    }
    return settings;
  }

  bool Has(const std::string& key) const { return nodes_.contains(key); }

  absl::StatusOr<YAML::Node> Get(const std::string& key) const {
    const auto at = nodes_.find(key);
    if (at == nodes_.end() || at->second.IsNull()) {
      return Invalid(name_, ": the key '", key, "' is missing or has no value");
    }
    return at->second;
  }

  absl::StatusOr<double> Number(const YAML::Node& node) const {
    return At(Location(node), ParseNumber(node.Scalar()));
  }

  absl::StatusOr<float> Threshold(const std::string& key) const {
    GR_ASSIGN(const YAML::Node node, Get(key));
    GR_ASSIGN(const double value, Number(node));
    if (value < 0 || value > 1) return Invalid(Location(node), ": ", key, " must be from 0 to 1");
    return static_cast<float>(value);
  }

  std::string Location(const YAML::Node& node) const {
    return absl::StrCat(name_, ":", node.Mark().line + 1);
  }

 private:
  std::string name_;
  std::map<std::string, YAML::Node> nodes_;
};

absl::StatusOr<Frame> FrameOf(const RosSettings& settings) {
  Frame frame;
  GR_ASSIGN(const YAML::Node resolution, settings.Get("resolution"));
  GR_ASSIGN(frame.resolution, settings.Number(resolution));
  GR_ASSIGN(const YAML::Node origin, settings.Get("origin"));
  if (!origin.IsSequence() || origin.size() != 3) {
    return Invalid(settings.Location(origin), ": the origin must be [x, y, yaw]");
  }
  GR_ASSIGN(frame.origin.x, settings.Number(origin[0]));
  GR_ASSIGN(frame.origin.y, settings.Number(origin[1]));
  // A map saver writes a yaw of -nan for a map whose orientation was never set.
  const std::string yaw = absl::AsciiStrToLower(origin[2].Scalar());
  if (yaw == "nan" || yaw == "-nan" || yaw == ".nan") return frame;
  GR_ASSIGN(frame.yaw, settings.Number(origin[2]));
  return frame;
}

absl::StatusOr<RosHeader> HeaderOf(const std::string& text, const std::string& name) {
  GR_ASSIGN(const RosSettings settings, RosSettings::Parse(text, name));
  RosHeader header;
  GR_ASSIGN(const YAML::Node image, settings.Get("image"));
  header.image = image.Scalar();
  if (header.image.empty()) {
    return Invalid(settings.Location(image), ": the image needs a file name");
  }
  GR_ASSIGN(header.frame, FrameOf(settings));
  GR_TRY(At(name, header.frame.Check()));
  GR_ASSIGN(const YAML::Node negate, settings.Get("negate"));
  if (!YAML::convert<bool>::decode(negate, header.negate) &&
      !absl::SimpleAtob(negate.Scalar(), &header.negate)) {
    return Invalid(settings.Location(negate), ": negate must be 0, 1, true or false");
  }
  GR_ASSIGN(header.occupied_thresh, settings.Threshold("occupied_thresh"));
  GR_ASSIGN(header.free_thresh, settings.Threshold("free_thresh"));
  if (settings.Has("mode")) {
    constexpr std::array kModes = {"trinary", "scale", "raw"};
    GR_ASSIGN(const YAML::Node mode, settings.Get("mode"));
    GR_ASSIGN(header.mode,
              At(settings.Location(mode), ParseName<RosHeader::Mode>(mode.Scalar(), kModes)));
  }
  if (header.mode != RosHeader::Mode::kRaw && header.free_thresh > header.occupied_thresh) {
    return Invalid(name, ": free_thresh is above occupied_thresh; are they swapped?");
  }
  return header;
}

}  // namespace

absl::StatusOr<RosHeader> RosHeader::Read(const std::string& path, Files& files) {
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  std::string text;
  for (absl::string_view line;;) {
    GR_ASSIGN(const bool more, lines.Next(line));
    if (!more) break;
    absl::StrAppend(&text, line, "\n");
    if (std::ssize(text) > kMaxYamlBytes) {
      return OverLimit(lines.name(), ": a ROS YAML is limited to ", kMaxYamlBytes, " bytes");
    }
  }
  try {
    return HeaderOf(text, lines.name());
  } catch (const YAML::Exception& error) {
    return Invalid(lines.Location(error.mark.line + 1), ": this is not valid YAML: ", error.msg,
                   "; each line must be 'key: value', or a comment that starts with #");
  }
}

}  // namespace gridreach

#endif
