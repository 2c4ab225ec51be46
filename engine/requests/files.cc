// The requests whose answer is a file.

#include <filesystem>

#include "absl/strings/match.h"
#include "base/progress.h"
#include "formats/writers.h"
#include "requests/question.h"

namespace gridreach {

Verdict AnswerIndex(const Question& question) {
  GR_ASSIGN(const Index index, question.index());
  const Stage stage("save");
  GR_TRY(SaveIndex(index, *question.request.output, question.map.files()));
  stage.End(index.obstacle_count(), "obstacles");
  return PutDone(question.out);
}

Verdict AnswerPairs(const Question& question) {
  const Request& request = question.request;
  Reply& out = question.out;
  GR_ASSIGN(const Index index, question.index());
  GR_ASSIGN(const std::vector<Query> pairs,
            RandomPairs(index, request.generate.count.value_or(0), request.generate.seed));
  if (request.output || !out.is_json()) {
    const std::string path = request.output.value_or("-");
    Files& files = question.map.files();
    const std::string map =
        std::filesystem::path(question.map.opening().subject).filename().string();
    GR_TRY(QueryReader::IsScenario(path)
               ? SaveScenario(index, pairs, map, path, question.threads(), files)
               : SaveQueryTable(pairs, question.units(), path, files));
    return PutDone(out);
  }
  out.BeginList("pairs");
  for (const Query& pair : pairs) {
    out.BeginRecord();
    out.Put("from", pair.from).Put("to", pair.to).EndRecord();
    GR_TRY(out.FlushIfLong());
  }
  out.EndList();
  return true;
}

Verdict AnswerGen(const Request& request, Reply& out, Files& files) {
  if (!request.output && out.console() == nullptr) return Invalid("`output` is missing");
  GenerateOptions options = request.generate;
  options.width = request.size->x2 + 1;
  options.height = request.size->y2 + 1;
  const Stage stage("generate");
  GR_ASSIGN(const Map map, Generate(request.subject, options));
  stage.End(map.obstacle_count(), "obstacles");
  const std::string path = request.output.value_or("-");
  const bool is_terrain = absl::EqualsIgnoreCase(request.subject, "zones");
  const auto& zones = map.legend().zones;
  GR_TRY(is_terrain ? SaveZones(zones ? *zones : std::span<const Zone>(), path, files)
                    : SaveMap(map, path, files));
  return PutDone(out);
}

}  // namespace gridreach
