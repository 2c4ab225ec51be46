// Opening a world, its requests, and the arguments that its other calls share.

#include "world.h"

#include <algorithm>
#include <array>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"

namespace gridreach::c {
namespace {

// Cells go to the engine as a NumPy array, so that every option for reading one applies.
std::string ArrayOf(const gr_file& file, absl::string_view values) {
  struct Type {
    const char* name;
    size_t size;
  };
  constexpr std::array<Type, 4> kTypes = {{{"|b1", 1}, {"|u1", 1}, {"<f4", 4}, {"<f8", 8}}};
  if (file.type < GR_MASK || file.type > GR_DOUBLE) Refuse(file.name, ": no such type of file");
  if (!absl::EndsWith(file.name, ".npy")) Refuse(file.name, ": the name of cells must end in .npy");
  const Type type = kTypes[file.type - GR_MASK];
  const uint64_t row_bytes = uint64_t{type.size} * std::max(file.width, 0);
  if (row_bytes == 0 || values.size() % row_bytes != 0) {
    Refuse(file.name, ": ", values.size(), " bytes are not whole rows of ", file.width, " cells");
  }
  const std::string header =
      absl::StrCat("{'descr': '", type.name, "', 'fortran_order': False, 'shape': (",
                   values.size() / row_bytes, ", ", file.width, "), }\n");
  const std::string version_and_size = {1, 0, static_cast<char>(header.size()), 0};
  std::string array = absl::StrCat("\x93NUMPY", version_and_size, header, values);
  if (file.type == GR_MASK) {
    for (char& value : std::span(array).last(values.size())) value = value != 0 ? 1 : 0;
  }
  return array;
}

}  // namespace

void CallFiles::Hold(std::span<const gr_file> files) {
  for (const gr_file& file : files) {
    Given(file.name, "a file's name");
    const auto data = Given(static_cast<const char*>(file.data), "a file's data", file.size);
    const absl::string_view bytes(data.data(), data.size());
    if (Exists(file.name)) Refuse(file.name, ": two files have this name");
    Put(file.name, file.type == GR_BYTES ? std::string(bytes) : ArrayOf(file, bytes));
  }
}

absl::Status CallFiles::Write(const std::string& /*name*/, ByteProducer produce) {
  return produce([&](absl::string_view piece) {
    written.append(piece.data(), piece.size());
    return absl::OkStatus();
  });
}

Points PointsOf(const Units& units, const double* numbers, const char* name, size_t count) {
  const size_t size = units.dimensions();
  const std::span<const double> given = Given(numbers, name, count, size);
  Points points(count);
  for (size_t i = 0; i < count; ++i) points[i] = Ok(units.CellOf(given.subspan(i * size, size)));
  return points;
}

std::vector<Rect> RectsOf(const Units& units, const double* numbers, size_t count,
                          size_t row_size) {
  const size_t size = units.dimensions();
  if (row_size != size && row_size != size + 2) {
    Refuse("a point is ", size, " numbers on this map, and a rectangle is ", size + 2, ", not ",
           row_size);
  }
  const std::span<const double> given = Given(numbers, "the array of places", count, row_size);
  std::vector<Rect> rects(count);
  for (size_t i = 0; i < count; ++i) {
    rects[i] = Ok(units.RectOf(given.subspan(i * row_size, row_size)));
  }
  return rects;
}

Rect WindowOf(const char* window, const Units& units, const Rect& bounds) {
  std::optional<Rect> cells;
  if (window != nullptr) cells = Ok(units.ParseWindow(window));
  return Ok(units.ArrayWindow(cells, bounds));
}

void CheckCallOptions(const Request& request) {
  const auto refuse_if = [](const auto& is_given, const char* name) {
    if (is_given) Refuse("`", name, "` is for a request, and is no option of this call");
  };
  refuse_if(!request.from.empty(), "from");
  refuse_if(!request.to.empty(), "to");
  refuse_if(request.at, "at");
  refuse_if(request.rect, "rect");
  refuse_if(request.window, "window");
  refuse_if(request.rects, "rects");
  refuse_if(request.tiles, "rows");
  refuse_if(request.origin, "origin");
  refuse_if(request.queries, "queries");
  refuse_if(request.starts, "starts");
  refuse_if(request.goals, "goals");
  refuse_if(request.points, "points");
  refuse_if(request.output, "output");
  refuse_if(request.why, "why");
  refuse_if(request.breach, "breach");
}

extern "C" {

gr_result gr_open(const char* options, const gr_file* files, size_t file_count, gr_world** world) {
  return Guard([&] {
    Given(world, "world") = nullptr;
    constexpr absl::string_view kEmptyList = "x,y\n";
    const gr_file empty = {"the map", kEmptyList.data(), kEmptyList.size()};
    const std::span<const gr_file> given =
        file_count == 0 ? std::span(&empty, 1) : Given(files, "files", file_count);
    auto made = std::make_unique<gr_world>();
    made->files.Hold(given);
    Request request = {.op = Op::kLive, .subject = given[0].name};
    if (options != nullptr) Ok(SetOptions(request, options));
    made->Start(Ok(Session::Open(request, made->files)));
    made->files.Release();
    *world = made.release();
  });
}

gr_result gr_copy(gr_world* world, gr_world** copy) {
  return Guard([&] {
    Given(copy, "copy") = nullptr;
    auto made = std::make_unique<gr_world>();
    made->Start(Ok(Given(world, "world").session->Copy(made->files)));
    *copy = made.release();
  });
}

void gr_close(gr_world* world) { delete world; }

int32_t gr_dimensions(const gr_world* world) {
  return world == nullptr ? 0 : static_cast<int32_t>(world->plain->units.dimensions());
}

gr_result gr_request(gr_world* world, const char* json, const gr_file* files, size_t file_count,
                     gr_answer* answer) {
  return Guard([&] {
    CallFiles& held = Given(world, "world").files;
    Given(answer, "answer");
    const absl::Cleanup release = [&] { held.Release(); };
    held.Hold(Given(files, "files", file_count));
    std::string().swap(held.written);
    world->given.reset();  // The request may change the movement.
    absl::Status status;
    *answer = world->Keep(world->session->Answer(&Given(json, "json"), &status));
    Ok(status);
  });
}

gr_result gr_save(gr_world* world, gr_answer* answer) {
  return Guard([&] {
    const Index index = Ok(Given(world, "world").session->Snapshot());
    world->files.written = EncodeIndex(index);
    Given(answer, "answer") = world->Keep("{}");
  });
}

}  // extern "C"
}  // namespace gridreach::c

void gr_world::Start(gridreach::Session opened) {
  session = std::move(opened);
  plain = gridreach::c::Ok(session->Prepare(gridreach::Op::kPath, "{}"));
}

const gridreach::Session::Setting& gr_world::Set(gridreach::Op op, const char* options) {
  if (options == nullptr) return *plain;
  // A loop mostly repeats its options. Only a map under another movement can be out of date.
  if (given && given->request.op == op && given->map == plain->map && given_options == options)
    return *given;
  given.reset();
  given_options = options;
  gridreach::Session::Setting setting = gridreach::c::Ok(session->Prepare(op, options));
  gridreach::c::CheckCallOptions(setting.request);
  return given.emplace(std::move(setting));
}

gr_answer gr_world::Keep(std::string json) {
  answer = std::move(json);
  return {answer.c_str(), reinterpret_cast<const uint8_t*>(files.written.data()),
          files.written.size()};
}
