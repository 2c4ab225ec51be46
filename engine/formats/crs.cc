#include "formats/crs.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "text/fields.h"

namespace gridreach {
namespace {

std::string Describe(const Crs& crs) {
  if (crs.kind == Crs::Kind::kProjected) return absl::StrCat("the crs ", Quoted(crs.code));
  if (crs.kind == Crs::Kind::kLocalMetres) return "metres";
  return crs.kind == Crs::Kind::kDegrees ? "degrees" : "degrees, since it has no \"crs\"";
}

bool Conflict(const Crs& a, const Crs& b) {
  using enum Crs::Kind;
  if (a.kind == kDegrees) return b.kind == kLocalMetres || b.kind == kProjected;
  if (a.kind == kLikelyDegrees) return b.kind == kProjected;
  return a.kind == kProjected && b.kind == kProjected && a.code != b.code;
}

}  // namespace

Crs Crs::Named(absl::string_view name) {
  // WGS 84, NAD83, ETRS89 and GDA94, which differ by a few metres at most.
  constexpr std::array kInDegrees = {"CRS84", "4326", "4979", "CRS83", "4269", "4258", "4283"};
  const std::string code = absl::AsciiStrToUpper(name.substr(name.find_last_of(":/") + 1));
  return {std::ranges::count(kInDegrees, code) > 0 ? Kind::kDegrees : Kind::kProjected, code};
}

absl::Status CheckSameCrs(const Crs& first, const Crs& added) {
  if (!Conflict(first, added) && !Conflict(added, first)) return absl::OkStatus();
  return Invalid("this map is in ", Describe(added), ", but the first is in ", Describe(first),
                 "; project one to match the other, or if they do match, give both one \"crs\"");
}

}  // namespace gridreach
