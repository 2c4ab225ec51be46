#include "requests/features.h"

#include "formats/crs.h"
#include "map/floors.h"
#include "requests/path_lines.h"
#include "text/file.h"

namespace gridreach {
namespace {

// Lets a Reply write to a file.
class SinkConsole : public Console {
 public:
  explicit SinkConsole(ByteSink sink) : sink_(sink) {}

  absl::Status Write(absl::string_view text) override { return sink_(text); }
  void Note(absl::string_view /*line*/) override {}
  std::string Spell(const Option& option, const std::string& /*value*/) const override {
    return option.Key();
  }

 private:
  ByteSink sink_;
};

void PutGeometry(Reply& out, const std::vector<Polyline>& lines) {
  out.json().StartObject();
  if (lines.size() == 1) {
    out.Put("type", "LineString").Put("coordinates", lines[0]);
  } else {
    out.Put("type", "MultiLineString").Put("coordinates", lines);
  }
  out.json().EndObject();
}

}  // namespace

absl::Status SaveFeatures(const Question& question,
                          absl::FunctionRef<absl::Status(Reply& file)> put_list) {
  const auto produce = [&](ByteSink sink) -> absl::Status {
    SinkConsole console(sink);
    Reply file(Reply::Style::kJsonOne, question.units(), &console);
    file.json().StartObject();
    file.Put("type", "FeatureCollection");
    if (const std::string name = GeoJsonCrsName(question.map.legend()); !name.empty()) {
      file.Key("crs");
      file.json().StartObject();
      file.Put("type", "name").Key("properties");
      file.json().StartObject();
      file.Put("name", name).json().EndObject();
      file.json().EndObject();
    }
    GR_TRY(put_list(file));
    file.json().EndObject();
    return (file << '\n').Flush();
  };
  GR_TRY(WriteStream(question.map.files(), question.request.output.value_or("-"), produce));
  return PutDone(question.out).status();
}

absl::Status PutFeature(const Question& question, const Asked& asked, const Path& path) {
  const Legend& legend = question.map.legend();
  Reply& out = question.out;
  out.BeginRecord();
  out.Put("type", "Feature").Key("properties");
  out.json().StartObject();
  PutOutcome(out, asked, path.outcome(), path.nearest());
  if (path.found()) {
    PutLength(out, path, legend);
    PutLinks(out, path, legend);
  }
  PutNames(out, asked);
  out.json().EndObject();
  out.Key("geometry");
  if (path.found() && legend.frame) {
    const std::optional<Globe> globe = Globe::Of(question.map.bounds(), legend);
    // Nothing is drawn between the ends of a link.
    std::vector<Polyline> lines;
    for (const std::span<const Point> walk : path.Walks()) {
      std::vector<Point> own;
      for (const Point cell : walk) own.push_back(legend.FromGrid(cell).cell);
      const Frame frame = FrameAt(legend, walk[0]).value_or(Frame{});
      std::ranges::move(LinesOf(own, path.has_steps(), frame, globe), std::back_inserter(lines));
    }
    PutGeometry(out, lines);
  } else {
    out.json().Null();
  }
  out.EndRecord();
  return (out << '\n').FlushIfLong();
}

}  // namespace gridreach
