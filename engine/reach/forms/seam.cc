// The form of a map on the globe: that of the flat map, with its regions joined across the seam.

#include "map/globe.h"
#include "reach/forms/form.h"
#include "reach/union_find.h"

namespace gridreach {
namespace {

class SeamForm : public Form {
 public:
  // `joined` has the label here of each label of `flat`.
  SeamForm(const IndexData& flat, std::vector<Label> joined)
      : flat_(flat), joined_(std::move(joined)) {}

  Kind kind() const override { return Kind::kSeam; }

  Label Locate(Point point) const override { return joined_[flat_.form->Locate(point)]; }
  void Locate(std::span<const Point> points, Label* labels) const override {
    flat_.form->Locate(points, labels);
    for (Label& label : std::span(labels, points.size())) {
      if (label != kOutside) label = joined_[label];
    }
  }

  absl::Status Count(const IndexData& /*index*/, RegionSizes& sizes) const override {
    RegionSizes parts(flat_.region_count);
    GR_TRY(flat_.form->Count(flat_, parts));
    for (Label label = 1; label < joined_.size(); ++label)
      sizes.Add(joined_[label], static_cast<int64_t>(parts[label]));
    return absl::OkStatus();
  }

  absl::Status Measure(const IndexData& /*index*/, std::span<const int32_t> places,
                       std::span<Region> regions) const override {
    GR_ASSIGN(const RegionStats* parts, flat_.Derived<RegionStats>());
    for (Label label = 1; label < joined_.size(); ++label) {
      const Region& part = parts->Of(label);
      Region& region = regions[places[joined_[label]]];
      region = region.cells == 0 ? part
                                 : Region{region.cells + part.cells,
                                          region.bounds.Hull(part.bounds), region.sample};
    }
    return absl::OkStatus();
  }

  absl::Status Paint(const IndexData& /*index*/, const Rect& window, std::span<const int32_t> ids,
                     Image image) const override {
    std::vector<int32_t> flat_ids(joined_.size());
    std::ranges::transform(joined_, flat_ids.begin(), [&](Label label) { return ids[label]; });
    return flat_.form->Paint(flat_, window, flat_ids, image);
  }

  // The seam is quick to join again, so a file holds only the flat form.
  void Save(BlockWriter& blocks) const override { flat_.form->Save(blocks); }

 private:
  const IndexData& flat_;
  const std::vector<Label> joined_;
};

std::vector<Label> JoinAcrossSeam(const IndexData& flat, uint32_t& count) {
  const bool wraps = flat.wraps();
  const Rect& bounds = flat.bounds;
  const int32_t slant = flat.model.diagonal == Diagonal::kSqueeze ? 1 : 0;
  UnionFind sets(flat.region_count);
  sets.joiner().Add(0, flat.region_count);
  for (int32_t y = bounds.y1; wraps && y <= bounds.y2; ++y) {
    const Label west = flat.Locate({bounds.x1, y});
    for (int32_t row = y - slant; west != kBlocked && row <= y + slant; ++row) {
      const Label east = flat.Locate({bounds.x2, row});
      if (east != kBlocked && east != kOutside) sets.joiner().Join(west - 1, east - 1);
    }
  }
  const Array<uint32_t> labels = std::move(sets).Finish(count);
  std::vector<Label> joined = {kBlocked};
  joined.insert(joined.end(), labels.begin(), labels.end());
  return joined;
}

}  // namespace

std::shared_ptr<IndexData> OnItsSurface(std::shared_ptr<IndexData> flat) {
  if (!flat->legend.is_globe()) return flat;
  auto index = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*index) = *flat;
  index->max_rooms = flat->max_rooms;
  index->threads = flat->threads;
  index->solid = flat->solid;
  index->form = std::make_shared<SeamForm>(*flat, JoinAcrossSeam(*flat, index->region_count));
  index->flat = std::move(flat);
  return index;
}

bool IndexSource::wraps() const {
  const std::optional<Globe> globe = Globe::Of(bounds, legend);
  return globe && globe->wraps();
}

absl::Status CheckIsOneSheet(const Rect& bounds, const Legend& legend, const char* asked) {
  if (legend.links != nullptr || legend.floors != nullptr)
    return Invalid(
        asked,
        " cannot be found on a map with `links` or floors; ask about one floor without them");
  const std::optional<Globe> globe = Globe::Of(bounds, legend);
  if (!globe || !globe->wraps()) return absl::OkStatus();
  return Invalid(asked, " cannot be found on a map that goes round the globe; give an `extent` of ",
                 "less than 360°");
}

}  // namespace gridreach
