// From a JSON object to a Request, and from its answer or its error to one JSON object.

#include "requests/json_request.h"

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <new>

#include "absl/strings/str_join.h"
#include "requests/question.h"
#include "text/fields.h"
#include "text/json.h"
#include "text/lines.h"

namespace gridreach {
namespace {

// A key's value, with every number, word and string as text.
struct Member {
  std::string key;
  int depth = 0;  // 0 for one item, 1 for a list of them, 2 for rows.
  bool is_malformed = false;
  std::vector<std::string> items;
  std::vector<std::vector<std::string>> rows;
};

// Gathers the members of an object as RapidJSON reads it, and copies its id as it was written.
// Numbers stay text, so that one parser reads them for every front end.
class MemberCollector : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, MemberCollector> {
 public:
  using Size = rapidjson::SizeType;

  const std::vector<Member>& members() const { return members_; }
  // Empty if there is none.
  absl::string_view id() const { return id_is_whole_ ? id_.text() : ""; }

  bool Null() {
    if (in_id_) return EndOfIdPart(id_.json().Null());
    if (level_ > 1) members_.back().is_malformed = true;
    return level_ > 0;  // A null member is as good as none.
  }
  bool Bool(bool value) {
    return in_id_ ? EndOfIdPart(id_.json().Bool(value)) : Add(value ? "true" : "false");
  }
  bool RawNumber(const char* text, Size size, bool) {
    if (!in_id_) return Add({text, size});
    id_.Raw(rapidjson::kNumberType) << absl::string_view(text, size);
    return EndOfIdPart(true);
  }
  bool String(const char* text, Size size, bool) {
    if (!in_id_) return Add({text, size});
    id_.Value(absl::string_view(text, size));
    return EndOfIdPart(true);
  }
  bool Key(const char* text, Size size, bool copy) {
    if (in_id_) return String(text, size, copy);
    if (level_ > 1) return true;
    members_.push_back({.key = {text, size}});
    in_id_ = members_.back().key == "id" && !id_is_whole_;
    return true;
  }
  bool StartObject() {
    if (++level_ > 1) members_.back().is_malformed = true;
    return !in_id_ || id_.json().StartObject();
  }
  bool StartArray() {
    if (level_++ == 0) return false;
    if (in_id_) return id_.json().StartArray();
    Member& member = members_.back();
    member.depth = std::max(member.depth, level_ - 1);
    if (level_ == 3) member.rows.emplace_back();
    return true;
  }
  bool EndObject(Size) {
    --level_;
    return !in_id_ || EndOfIdPart(id_.json().EndObject());
  }
  bool EndArray(Size) {
    --level_;
    return !in_id_ || EndOfIdPart(id_.json().EndArray());
  }

 private:
  bool Add(absl::string_view text) {
    if (level_ == 0) return false;
    Member& member = members_.back();
    if (member.is_malformed || level_ > 3) return true;
    (level_ == 3 ? member.rows.back() : member.items).emplace_back(text);
    return true;
  }
  bool EndOfIdPart(bool ok) {
    if (level_ == 1) {
      in_id_ = false;
      id_is_whole_ = true;
    }
    return ok;
  }

  std::vector<Member> members_;
  int level_ = 0;  // Of nesting. The request's own members are at 1.
  bool in_id_ = false;
  bool id_is_whole_ = false;
  Reply id_{Reply::Style::kJsonOne};
};

absl::Status Collect(absl::string_view json, MemberCollector& collector) {
  constexpr unsigned kFlags =
      rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::MemoryStream stream(json.data(), std::min<size_t>(json.size(), kMaxLineBytes));
  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator> reader;
  const rapidjson::ParseResult result = reader.Parse<kFlags>(stream, collector);
  if (std::ssize(json) > kMaxLineBytes) return LineLimitError();
  if (result.Code() == rapidjson::kParseErrorTermination) {
    return Invalid("a request is a JSON object");
  }
  if (result.IsError()) {
    return Invalid("bad JSON at byte ", result.Offset(), ": ", GetParseError_En(result.Code()));
  }
  // RapidJSON takes a zero byte for the end.
  return stream.Tell() < json.size() ? Invalid("text follows the request") : absl::OkStatus();
}

absl::Status SetMember(Request& request, const Member& member) {
  const Option* option = FindOption(request.op, member.key == "o" ? "output" : member.key);
  if (option == nullptr) return Invalid(Name(request.op), " has no key ", Quoted(member.key));
  const bool is_for_opening = absl::string_view(option->group) == kReadingGroup ||
                              member.key == "map" || absl::string_view(option->name) == "max-rooms";
  if (is_for_opening && request.op != Op::kLive) {
    return Invalid("`", option->name, "` is for opening a map: give it when the session starts");
  }
  const bool takes_rows = option->table != nullptr || option->kind == Option::Kind::kRepeated;
  // An array stands for its items with commas between, which a name could hold too.
  const bool is_name =
      absl::StartsWith(option->value, "FILE") || absl::StartsWith(option->value, "NAME");
  const int deepest = takes_rows ? 2 : is_name && option->kind == Option::Kind::kValue ? 0 : 1;
  if (member.is_malformed || member.depth > deepest ||
      (!member.rows.empty() && !member.items.empty())) {
    return Invalid("`", option->name, "` cannot take a value of that shape");
  }
  if (option->table != nullptr && member.depth > 0) {
    auto& rows = (request.*option->table).given.emplace(member.rows);
    if (option->table == &Request::tiles) {
      for (const std::string& row : member.items) rows.push_back({row});
    } else if (!member.items.empty()) {
      rows.push_back(member.items);
    }
  } else if (member.depth == 2) {
    for (const auto& row : member.rows) GR_TRY(option->Set(request, absl::StrJoin(row, ",")));
  } else if (is_name && option->kind == Option::Kind::kRepeated) {
    for (const std::string& name : member.items) GR_TRY(option->Set(request, name));
  } else if (member.depth == 1 || !member.items.empty()) {
    return option->Set(request, absl::StrJoin(member.items, ","));
  }
  return absl::OkStatus();
}

absl::StatusOr<Request> RequestOf(const std::vector<Member>& members, const Workspace& map) {
  const auto op = std::ranges::find(members, "op", &Member::key);
  if (op == members.end() || op->depth > 0 || op->items.size() != 1) {
    return Invalid(R"(a request needs an "op", such as "reach")");
  }
  GR_ASSIGN(const Op asked, At("\"op\"", ParseOp(op->items[0])));
  Request request = map.NewRequest(asked);
  for (auto member = members.begin(); member != members.end(); ++member) {
    if (std::ranges::find(members.begin(), member, member->key, &Member::key) != member) {
      return Invalid("the key ", Quoted(member->key), " is given twice");
    }
    if (member != op && member->key != "id") GR_TRY(SetMember(request, *member));
  }
  request.json = true;
  const std::vector<std::string> inputs = request.Inputs();
  if (request.output || !inputs.empty()) GR_TRY(map.CheckMayNameFiles());
  if (std::ranges::count(inputs, "-") > 0) return Invalid("standard input is for requests");
  GR_TRY(request.Check());
  return request;
}

void BeginAnswer(Reply& out, absl::string_view id) {
  out.json().StartObject();
  if (id.empty()) return;
  out.Key("id");
  out.Raw(rapidjson::kObjectType) << id;
}

std::string EndAnswer(Reply& out, std::string room = {}) {
  out.json().EndObject();
  room.assign(out.text().data(), out.text().size());
  return room;
}

absl::StatusOr<std::string> TryAnswer(Workspace& map, absl::string_view json,
                                      MemberCollector& collector) try {
  GR_TRY(Collect(json, collector));
  GR_ASSIGN(const Request request, RequestOf(collector.members(), map));
  Reply out(Reply::Style::kJsonOne);
  BeginAnswer(out, collector.id());
  // Once an edit is made, saying so must not fail.
  std::string room;
  room.reserve(out.text().size() + sizeof R"(,"ok":true})");
  out.Reserve(room.capacity());
  GR_TRY(Dispatch(request, &map, out).status());
  return EndAnswer(out, std::move(room));
} catch (const std::bad_alloc&) {
  return OverLimit("out of memory");
}

}  // namespace

absl::Status SetFromJson(Request& request, absl::string_view json) {
  MemberCollector collector;
  GR_TRY(Collect(json, collector));
  for (const Member& member : collector.members()) GR_TRY(SetMember(request, member));
  return absl::OkStatus();
}

JsonAnswer AnswerJson(Workspace& map, absl::string_view json) {
  MemberCollector collector;
  absl::StatusOr<std::string> answer = TryAnswer(map, json, collector);
  if (answer.ok()) return {*std::move(answer)};
  Reply out(Reply::Style::kJsonOne);
  BeginAnswer(out, collector.id());
  out.Put("error", out.Spelled(answer.status().message()));
  return {EndAnswer(out), answer.status()};
}

}  // namespace gridreach
