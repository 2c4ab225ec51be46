#include "gridreach/request.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/names.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr std::array kOpNames = {"reach",  "path",      "field",    "regions", "cuts", "pairs",
                                 "draw",   "index",     "route",    "gen",     "live", "view",
                                 "info",   "block",     "clear",    "cost",    "set",  "link",
                                 "remove", "would-cut", "movement", "mark",    "undo", "save"};
static_assert(kOpNames.size() == static_cast<size_t>(Op::kSave) + 1);

bool IsSameName(absl::string_view ours, absl::string_view given) {
  return std::ranges::equal(ours, given,
                            [](char a, char b) { return a == b || (a == '-' && b == '_'); });
}

// The extension says what a file will be read as, and it keeps a slip from overwriting a map.
absl::Status CheckExtension(const Request& request, absl::string_view extension) {
  if (!request.output || *request.output == "-") return absl::OkStatus();
  absl::string_view name = *request.output;
  if (extension != ".png" && absl::EndsWithIgnoreCase(name, ".gz")) name.remove_suffix(3);
  if (absl::EndsWithIgnoreCase(name, extension)) return absl::OkStatus();
  return Invalid("`output` needs a file name that ends in ", extension);
}

absl::Status CheckArrayOutput(const Request& request) {
  if (request.window && !request.output) return Invalid("`window` is for the array of `output`");
  if (request.output == "-" && (request.points || request.at)) {
    return Invalid("the array and the answers cannot share standard output");
  }
  for (const char* extension : {".npy", ".tif", ".tiff"}) {
    if (CheckExtension(request, extension).ok()) return absl::OkStatus();
  }
  return Invalid("`output` needs a file name that ends in .npy or .tif");
}

absl::Status CheckEnds(const Request& request) {
  const bool has_start = !request.from.empty() || request.starts;
  const bool has_goal = !request.to.empty() || request.goals;
  if (request.queries && (has_start || has_goal)) {
    return Invalid("give `from` and `to`, or `queries`, not both");
  }
  if (!request.from.empty() && request.starts) return Invalid("give `from` or `starts`, not both");
  if (!request.to.empty() && request.goals) return Invalid("give `to` or `goals`, not both");
  if (request.op == Op::kField || request.field) {
    if (!has_start || !has_goal) return absl::OkStatus();
    return Invalid("a field's sources are starts or goals: give `from` or `to`, not both");
  }
  if (!request.is_batch() || request.json || request.output) return absl::OkStatus();
  const char* wide = request.why ? "why" : request.breach ? "breach" : request.cells ? "cells" : "";
  if (*wide == '\0') return absl::OkStatus();
  return Invalid("`", wide, "` does not fit in CSV; for many queries, it needs `json`");
}

absl::Status CheckOwnNeeds(const Request& request) {
  const auto need = [](bool given, const char* message) {
    return given ? absl::OkStatus() : Invalid(message);
  };
  switch (request.op) {
    case Op::kReach:
      GR_TRY(need(!request.straight || !request.snap,
                  "`snap` looks for any way at all, and is not for `straight`"));
      return need(!request.straight || !(request.why || request.breach || request.search.nearest),
                  "`why`, `breach` and `nearest` are about any way at all, and not for `straight`");
    case Op::kPath:
      GR_TRY(need(!request.output || !request.cells, "`cells` is not for the lines of `output`"));
      return CheckExtension(request, ".geojson");
    case Op::kField:
      GR_TRY(need(request.points || request.output, "give `points`, or `output` for an array"));
      return CheckArrayOutput(request);
    case Op::kRegions:
      return CheckArrayOutput(request);
    case Op::kPairs:
      return need(request.generate.count.has_value(), "`count` is missing, such as `count=100`");
    case Op::kDraw:
      GR_TRY(need(request.field || !(request.is_batch() || request.limit),
                  "`starts`, `goals` and `limit` are for `field`"));
      GR_TRY(need(!request.field || !(request.breach || request.search.nearest),
                  "`breach` and `nearest` are about a start and a goal, and not for `field`"));
      return CheckExtension(request, ".png");
    case Op::kIndex:
      GR_TRY(need(request.output.has_value(), "give `output` and a file name that ends in .gri"));
      return CheckExtension(request, ".gri");
    case Op::kRoute:
      GR_TRY(need(!request.subject.empty(), "`graph` is missing"));
      return need(request.queries || (!request.from.empty() && !request.to.empty()),
                  "give `from` and `to`, or `queries`");
    case Op::kGen:
      return need(request.size.has_value(), "`size` is missing, such as `size=100000x100000`");
    case Op::kCost:
      GR_TRY(need(request.cost.has_value(), "`cost` is missing"));
      [[fallthrough]];
    case Op::kBlock:
    case Op::kClear:
    case Op::kWouldCut:
      GR_TRY(need(!request.rect || !request.rects, "give `rect` or `rects`, not both"));
      return need(request.rect || request.rects.given, "`rect` is missing");
    case Op::kSet:
      GR_TRY(need(request.origin.has_value(), "`origin` is missing"));
      return need(request.tiles.given.has_value(), "`rows` is missing");
    case Op::kLink:
      GR_TRY(need(!request.from.empty() && !request.to.empty(), "give `from` and `to`"));
      return need(request.cost.has_value(), "`cost` is missing");
    case Op::kRemove:
      return need(!request.group.empty(), "`group` is missing");
    case Op::kSave:
      return need(request.output.has_value(), "`output` is missing");
    default:
      return absl::OkStatus();
  }
}

}  // namespace

const char* Name(Op op) { return kOpNames.at(static_cast<size_t>(op)); }

absl::StatusOr<Op> ParseOp(const std::string& name) {
  return ParseName<Op>(absl::StrReplaceAll(name, {{"_", "-"}}), kOpNames);
}

std::string Option::Key() const { return absl::StrReplaceAll(name, {{"-", "_"}}); }

absl::Status Option::SetItem(Request& request, const std::string& item) const {
  const absl::Status status = read(request, item);
  return status.ok() ? status : At(absl::StrCat("`", name, "`"), status);
}

absl::Status Option::Set(Request& request, absl::string_view text) const {
  if (kind != Kind::kList) return SetItem(request, std::string(text));
  for (absl::string_view item : absl::StrSplit(text, ',')) {
    if (item != " ") item = absl::StripAsciiWhitespace(item);  // A space may be a tile.
    if (item.empty()) return Invalid("`", name, "`: the list has an empty item");
    GR_TRY(SetItem(request, std::string(item)));
  }
  return absl::OkStatus();
}

const Option* FindOption(Op op, absl::string_view name) {
  for (const Option& option : Options()) {
    if (option.AppliesTo(op) && IsSameName(option.name, name)) return &option;
  }
  return nullptr;
}

absl::Status Request::Set(absl::string_view name, absl::string_view text) {
  const Option* option = FindOption(op, name);
  if (option == nullptr) return Invalid(Name(op), " has no option ", Quoted(name));
  return option->Set(*this, text);
}

PathOptions Request::PathOptionsIn(const Units& units) const {
  PathOptions options = search;
  if (turn_cost) options.turns.cost = *turn_cost / units.cell_size();
  return options;
}

FieldOptions Request::FieldOptionsIn(const Units& units, Direction direction) const {
  return {.direction = direction,
          .limit = limit.value_or(INFINITY) / units.cell_size(),
          .method = search.method,
          .max_search_memory = search.max_search_memory,
          .snap = snap.value_or(0) / units.cell_size()};
}

std::optional<Snapper> Request::SnapperOn(LiveIndex& map, const Units& units) const {
  if (!snap) return std::nullopt;
  return map.NewSnapper(*snap / units.cell_size(), read.threads);
}

std::vector<std::string> Request::Inputs() const {
  std::vector<std::string> files = read.add;
  files.insert(files.end(), read.clear.begin(), read.clear.end());
  files.insert(files.end(), read.floors.begin(), read.floors.end());
  if (read.links) files.push_back(*read.links);
  if (!subject.empty() && op != Op::kGen) files.push_back(subject);
  if (!read.terrain.empty()) files.push_back(read.terrain);
  for (const Rows* rows : {&queries, &starts, &goals, &points}) {
    if (rows->file) files.push_back(*rows->file);
  }
  return files;
}

absl::Status Request::Check() const {
  const auto from_standard_input = std::ranges::count(Inputs(), "-");
  if (op == Op::kLive && from_standard_input > 0) {
    return Invalid("live reads its commands from standard input, so the map must be a file");
  }
  if (from_standard_input > 1) return Invalid("only one file can be standard input");
  GR_TRY(CheckModel(read.model.Over({}, 1)));
  GR_TRY(CheckEnds(*this));
  return CheckOwnNeeds(*this);
}

std::string Respell(absl::string_view message, Speller spell) {
  std::string text;
  while (true) {
    const size_t open = message.find('`');
    const size_t close = open == message.npos ? open : message.find('`', open + 1);
    if (close == message.npos) return absl::StrCat(text, message);
    const std::pair<absl::string_view, std::string> named =
        absl::StrSplit(message.substr(open + 1, close - open - 1), absl::MaxSplits('=', 1));
    const auto option = std::ranges::find_if(
        Options(), [&](const Option& known) { return IsSameName(known.name, named.first); });
    // Any other backtick is a user's own text.
    const bool known = option != Options().end();
    absl::StrAppend(&text, message.substr(0, open), known ? spell(*option, named.second) : "`");
    message.remove_prefix((known ? close : open) + 1);
  }
}

}  // namespace gridreach
