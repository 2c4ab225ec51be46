#include "formats/layers.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "text/fields.h"

namespace gridreach {

std::string ListNames(std::span<const std::string> names) {
  constexpr size_t kMostNames = 40;
  const auto add = [](std::string* out, const std::string& name) { *out += Quoted(name); };
  return absl::StrCat(absl::StrJoin(names.first(std::min(names.size(), kMostNames)), ", ", add),
                      names.size() > kMostNames ? " and more" : "");
}

LayerChoice::LayerChoice(const ReadOptions& options) : asked_(options.more_layers) {
  if (!options.layer.empty()) asked_.insert(asked_.begin(), options.layer);
  missing_ = asked_;
}

std::vector<size_t> LayerChoice::Find(std::span<const std::string> names) {
  offered_.insert(offered_.end(), names.begin(), names.end());
  std::vector<size_t> found;
  for (size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(asked_, names[i]) == 0) continue;
    found.push_back(i);
    std::erase(missing_, names[i]);
  }
  return found;
}

absl::StatusOr<std::vector<size_t>> LayerChoice::Choose(std::span<const std::string> names,
                                                        const char* kind) {
  if (names.empty()) return Invalid("the file has no ", kind);
  std::vector<size_t> found = Find(names);
  if (!found.empty()) return found;
  if (names.size() == 1) return std::vector<size_t>{0};
  return Invalid(missing_.empty() ? absl::StrCat("the file has several ", kind, "s")
                                  : absl::StrCat("no ", kind, " is called ", Quoted(missing_[0])),
                 "; choose with `layer` among ", ListNames(names));
}

absl::StatusOr<size_t> LayerChoice::ChooseOne(std::span<const std::string> names,
                                              const char* kind) {
  GR_ASSIGN(const std::vector<size_t> found, Choose(names, kind));
  if (found.size() == 1) return found[0];
  return Invalid("`layer` names both ", Quoted(names[found[0]]), " and ", Quoted(names[found[1]]),
                 ", but a map is one ", kind);
}

absl::Status LayerChoice::CheckAllFound() const {
  if (missing_.empty()) return absl::OkStatus();
  return Invalid(
      "no layer is called ", Quoted(missing_[0]), "; ",
      offered_.empty() ? "leave `layer` out" : "choose with `layer` among " + ListNames(offered_));
}

}  // namespace gridreach
