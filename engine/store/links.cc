#include "store/links.h"

#include <string>
#include <vector>

#include "map/links.h"

namespace gridreach {
namespace {

// Its name and its group are next in the section's text.
struct StoredLink {
  Point from;
  Point to;
  double cost;
  int64_t number;
  uint64_t one_way;
  uint32_t name_size;
  uint32_t group_size;
};

struct StoredFloor {
  Rect bounds;
  int64_t shift;
  double resolution;  // The rest means nothing on a map with no frame.
  Position origin;
  double yaw;
};
static_assert(sizeof(StoredLink) == 48 && sizeof(StoredFloor) == 56);

}  // namespace

void WriteLinks(const Legend& legend, SectionWriter& file) {
  if (legend.links == nullptr) return;
  std::vector<StoredLink> stored;
  std::string text;
  legend.links->ForEach([&](const Link& link) {
    stored.push_back({link.from, link.to, link.cost, link.number, link.one_way ? 1U : 0U,
                      static_cast<uint32_t>(link.name.size()),
                      static_cast<uint32_t>(link.group.size())});
    text.append(link.name).append(link.group);
  });
  BlockWriter& blocks = file.Add(kLinks);
  blocks.Add<StoredLink>(file.Keep(std::move(stored)));
  blocks.Add<char>(file.Keep(std::move(text)));
}

absl::Status ReadLinks(BlockReader& blocks, Legend& legend) {
  const Array<StoredLink> stored = blocks.Next<StoredLink>();
  const Array<char> all_text = blocks.Next<char>();
  if (!blocks.ok()) return Damaged("has malformed links");
  absl::string_view text(all_text.data(), all_text.size());
  std::vector<Link> links;
  links.reserve(stored.size());
  for (const StoredLink& link : stored) {
    if (uint64_t{link.name_size} + link.group_size > text.size() || link.one_way > 1)
      return Damaged("has malformed links");
    links.push_back({link.from, link.to, link.cost, link.one_way == 1,
                     std::string(text.substr(0, link.name_size)),
                     std::string(text.substr(link.name_size, link.group_size)), link.number});
    text.remove_prefix(link.name_size + link.group_size);
  }
  GR_ASSIGN(legend.links, Links::OfNumbered(std::move(links)));
  return absl::OkStatus();
}

void WriteFloors(const Legend& legend, SectionWriter& file) {
  if (legend.floors == nullptr) return;
  std::vector<StoredFloor> stored;
  for (const Floor& floor : *legend.floors) {
    const Frame frame = floor.frame.value_or(Frame{});
    stored.push_back({floor.bounds, floor.shift, frame.resolution, frame.origin, frame.yaw});
  }
  file.Add(kFloors).Add<StoredFloor>(file.Keep(std::move(stored)));
}

absl::Status ReadFloors(BlockReader& blocks, Legend& legend) {
  std::vector<Floor> floors;
  for (const StoredFloor& stored : blocks.Next<StoredFloor>()) {
    Floor& floor =
        floors.emplace_back(Floor{stored.bounds, {}, static_cast<int32_t>(stored.shift)});
    if (legend.frame) floor.frame = Frame{stored.resolution, stored.origin, stored.yaw};
  }
  if (!blocks.ok()) return Damaged("has malformed floors");
  legend.floors = std::make_shared<const std::vector<Floor>>(std::move(floors));
  return absl::OkStatus();
}

}  // namespace gridreach
