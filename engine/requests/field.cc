#include "base/progress.h"
#include "requests/question.h"

namespace gridreach {
namespace {

// A point and its source as a start and a goal, before and after snapping.
Asked EndsOf(const Field& field, int32_t source, Point point, Point snapped) {
  const Rect& rect = field.source_rects()[source];
  const Point cell = field.sources()[source];
  const Point given = rect.low() == rect.high() ? rect.low() : cell;
  if (field.options().direction == Direction::kOutward) return {{given, point}, {cell, snapped}};
  return {{point, given}, {snapped, cell}};
}

absl::Status PutReading(Reply& out, const Field& field, Point point, Point snapped,
                        const Reading& reading) {
  const bool found = reading.outcome == Outcome::kReachable;
  out.BeginRecord();
  if (out.is_json()) {
    out.Put("point", point).Put("status", reading.outcome);
    if (found) {
      PutSnapped(out, EndsOf(field, reading.source, point, snapped));
      GR_ASSIGN(const Path path, field.PathAt(snapped));
      PutWay(out.Put("source", reading.source), path, field.legend());
    }
  } else {
    out << point << ',' << Name(reading.outcome) << ',';
    if (found) out << Measure{reading.length};
    out << ',';
    if (found) out << reading.source;
  }
  out.EndRecord();
  return out.FlushIfLong();
}

absl::Status PutReadings(const Question& question, const Field& field,
                         std::span<const Point> points) {
  constexpr size_t kChunk = 1 << 18;
  const Stage stage("answer");
  Reply& out = question.out;
  if (!out.is_json()) out << ColumnsOf("", out.units()) << ",status,length,source\n";
  out.BeginList("answers");
  std::vector<Reading> readings;
  for (size_t first = 0; first < points.size(); first += kChunk) {
    readings.resize(std::min(kChunk, points.size() - first));
    const std::span<const Point> given = points.subspan(first, readings.size());
    std::vector<Point> snapped(given.begin(), given.end());
    GR_TRY(field.Snap(snapped, question.threads()));
    GR_TRY(field.Read(snapped, readings, question.threads()));
    for (size_t i = 0; i < readings.size(); ++i) {
      GR_TRY(PutReading(out, field, given[i], snapped[i], readings[i]));
    }
  }
  out.EndList();
  stage.End(points.size(), "points");
  return absl::OkStatus();
}

absl::Status SaveLengths(const Question& question, const Field& field, const Rect& window) {
  const Stage stage("save");
  const double scale = question.units().cell_size();
  const auto fill = [&](const Rect& part, std::span<double> lengths) -> absl::Status {
    GR_TRY(field.Fill(part, lengths));
    if (scale != 1) std::ranges::for_each(lengths, [scale](double& length) { length *= scale; });
    return absl::OkStatus();
  };
  GR_TRY(SaveFloat64Array(window, field.legend(), fill, *question.request.output,
                          question.map.files()));
  stage.End(window.area(), "cells");
  return absl::OkStatus();
}

}  // namespace

Verdict AnswerField(const Question& question) {
  const Request& request = question.request;
  // Bad input is refused before the search.
  Rect window;
  std::vector<Point> points;
  if (request.output) {
    GR_ASSIGN(window, question.ArrayWindow());
  }
  if (request.points) {
    GR_ASSIGN(points, question.PointsOf(request.points));
  }
  GR_ASSIGN(const Field field, question.BuildField());
  if (request.output) GR_TRY(SaveLengths(question, field, window));
  if (!request.points) return PutDone(question.out);
  GR_TRY(PutReadings(question, field, points));
  return true;
}

}  // namespace gridreach
