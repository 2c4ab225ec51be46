#include "formats/palette.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "map/terrain.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr size_t kMostListed = 12;  // Values in a message.

bool IsWhole(double number) { return std::abs(number) < 0x1p53 && number == std::floor(number); }

// Equal for numbers that match. Rasters are often float32, printed with any number of digits. Whole
// numbers stay exact, since they may be labels.
uint64_t MatchKey(double number) {
  if (std::isnan(number)) return ~uint64_t{0};
  constexpr double kPastFloat32 = 0x1.ffffffp127;
  if (!IsWhole(number) && std::abs(number) < kPastFloat32) number = static_cast<float>(number);
  return std::bit_cast<uint64_t>(number + 0.0);  // Adding 0 turns -0 into 0.
}

// The usual marker is float32's lowest value, which a header and its cells may round differently.
bool IsNoData(double number, double marker) {
  return MatchKey(number) == MatchKey(marker) ||
         (std::abs(marker) > 1e38 && std::abs(number / marker - 1) < 1e-5);
}

// With enough digits to match if it is typed back.
std::string NumberText(double number) {
  if (IsWhole(number)) return absl::StrCat(static_cast<int64_t>(number));
  std::string text = absl::StrCat(number);
  for (const int digits : {9, 17}) {
    if (MatchKey(ToFloat(text).value_or(0)) == MatchKey(number)) break;
    text.resize(32);
    text.resize(std::snprintf(text.data(), text.size(), "%.*g", digits, number));
  }
  return text;
}

// The nearest number of a binary format with this many digits, and exponents up to this.
template <int kDigits, int kMaxExponent>
double Rounded(double number) {
  if (!std::isfinite(number) || number == 0) return number;
  const int exponent = std::max(std::ilogb(number), 1 - kMaxExponent);
  const double step = std::ldexp(1, exponent - kDigits + 1);
  const double rounded = std::nearbyint(number / step) * step;
  return std::ilogb(rounded) > kMaxExponent ? std::copysign(HUGE_VAL, number) : rounded;
}

}  // namespace

double AsFloat16(double number) { return Rounded<11, 15>(number); }
double AsFloat32(double number) { return Rounded<24, 127>(number); }

std::optional<Comparison> Comparison::Parse(absl::string_view text) {
  const absl::string_view sign = text.substr(0, text.find_first_not_of("<>=!"));
  constexpr std::array<absl::string_view, 7> kSigns = {"<", "<=", ">", ">=", "=", "==", "!="};
  if (std::ranges::count(kSigns, sign) == 0) return std::nullopt;
  const std::optional<double> limit =
      ToNumber(absl::StripAsciiWhitespace(text.substr(sign.size())));
  if (!limit) return std::nullopt;
  if (sign == "!=") return Comparison{.limit = *limit, .below = true, .above = true};
  return Comparison{*limit, sign.front() == '<', sign.back() == '=', sign.front() == '>'};
}

std::optional<double> ToValue(absl::string_view field, char separator) {
  if (const std::optional<double> number = ToFloat(field, separator)) return number;
  if (absl::EqualsIgnoreCase(field, "true")) return 1;
  if (absl::EqualsIgnoreCase(field, "false")) return 0;
  return std::nullopt;
}

absl::StatusOr<Palette> Palette::Make(const ReadOptions& options, const OwnValues& own) {
  Palette palette;
  palette.own_ = own;
  if (own.no_data) palette.exact_.push_back(*own.no_data);
  palette.invert_ = options.invert;
  palette.has_blocked_ = !options.blocked.empty();
  palette.says_none_ = options.blocked.size() == 1 && options.blocked[0] == "none";
  palette.has_costs_ = palette.costs_are_values_ = options.costs_are_values;
  if (!palette.says_none_) {
    for (const std::string& text : options.blocked) GR_TRY(palette.AddName(text, std::nullopt));
  }
  for (const auto& [text, cost] : options.costs) {
    if (!(cost > 0)) {
      return Invalid("the cost of ", Quoted(text), " must be above 0; `blocked` makes walls");
    }
    GR_TRY(CheckCost(cost));
    GR_TRY(palette.AddName(text, cost));
    palette.has_costs_ |= cost != 1;
  }
  return palette;
}

absl::Status Palette::AddName(const std::string& text, std::optional<double> cost) {
  std::optional<Comparison> comparison = Comparison::Parse(text);
  if (of_characters() && std::ranges::count_if(text, StartsTile) != 1 && !comparison) {
    return Invalid("this map's tiles are single characters, so ", Quoted(text),
                   " matches none; put commas between tiles");
  }
  const auto as_stored = [&](double number) {
    return own_.as_stored == nullptr ? number : own_.as_stored(number);
  };
  if (comparison) comparison->limit = as_stored(comparison->limit);
  size_t place = names_.size();
  if (const std::optional<double> number = ToValue(text)) {
    exact_.push_back(as_stored(*number));
    place = by_number_.try_emplace(MatchKey(exact_.back()), place).first->second;
  }
  place = by_text_.try_emplace(text, place).first->second;
  if (!of_characters()) by_lower_case_.try_emplace(absl::AsciiStrToLower(text), place);
  if (place == names_.size()) {
    if (comparison) comparisons_.push_back(place);
    names_.push_back({text, cost, comparison});
  }

  Name& name = names_[place];
  if (name.cost == cost) return absl::OkStatus();
  if (name.cost) return Invalid(Quoted(text), " has two costs");
  // With `invert`, `blocked` lists what is passable, and that may have a cost.
  if (!invert_) return Invalid(Quoted(text), " is in both `blocked` and `costs`");
  name.cost = cost;
  return absl::OkStatus();
}

std::optional<size_t> Palette::Find(absl::string_view word) const {
  if (const auto exact = by_text_.find(word); exact != by_text_.end()) return exact->second;
  const auto alike = by_lower_case_.find(absl::AsciiStrToLower(word));
  return alike == by_lower_case_.end() ? std::nullopt : std::optional(alike->second);
}

// What `blocked` says wins over a cost, unless it lists what is passable.
absl::StatusOr<std::optional<size_t>> Palette::FindComparison(double number) const {
  std::optional<size_t> found;
  for (const size_t place : comparisons_) {
    const Name& name = names_[place];
    if (!name.comparison->Holds(number)) continue;
    if (!name.cost && !invert_) return place;
    if (found && names_[*found].cost && names_[*found].cost != name.cost) {
      return Invalid("the value ", NumberText(number), " has two costs, by ",
                     Quoted(names_[*found].text), " and by ", Quoted(name.text));
    }
    found = place;
  }
  return found;
}

absl::StatusOr<double> Palette::MatchNumber(size_t name, double number) {
  const double meaning = Match(name);
  const bool only_listed_free = meaning != kWall && !names_[name].cost;
  return costs_are_values_ && only_listed_free ? AsCost(number) : meaning;
}

double Palette::Match(size_t name) {
  names_[name].matched = true;
  return names_[name].cost.value_or(Plain(true));
}

absl::StatusOr<double> Palette::AsCost(double number) const {
  if (!std::isfinite(number)) return kWall;
  if (number <= 0) {
    const std::string text = NumberText(number);
    return Invalid("the value ", text, " is no cost, as it is not above 0; if it marks obstacles, ",
                   "say so with `blocked=", text, "`");
  }
  GR_TRY(CheckCost(number));
  return number;
}

void Palette::NoteUnnamed(absl::string_view text, bool is_word) {
  if (unnamed_.size() > kMostListed || std::ranges::count(unnamed_, text) > 0) return;
  unnamed_.emplace_back(text);
  unnamed_words_ += is_word ? 1 : 0;
}

void Palette::NoteUnnamedNumber(double number) {
  const uint64_t key = MatchKey(number);
  if (unnamed_.size() > kMostListed || std::ranges::count(unnamed_numbers_, key) > 0) return;
  unnamed_numbers_.push_back(key);
  NoteUnnamed(NumberText(number), false);
}

absl::StatusOr<double> Palette::OfTile(absl::string_view tile) {
  if (const std::optional<size_t> name = Find(tile)) return Match(*name);
  const bool digits_are_numbers = costs_are_values_ || !comparisons_.empty();
  if (digits_are_numbers && absl::ascii_isdigit(tile[0])) return OfNumber(tile[0] - '0');
  if (absl::StrContains(own_.free_tiles, tile)) {
    // Together they are one value: the floor.
    if (!std::exchange(has_own_floor_, true)) NoteUnnamed(tile, false);
    return Plain(false);
  }
  if (has_blocked_) return OfWord(tile);
  if (absl::StrContains(own_.wall_tiles, tile)) return Plain(true);
  const std::string text = absl::Utf8SafeCHexEscape(tile);
  return Invalid(
      "the tile ", Quoted(tile), " is unknown; make such tiles passable, as with `costs=", text,
      "=1`, or list every obstacle, as with `blocked=",
      absl::StrJoin(absl::StrSplit(own_.wall_tiles, absl::ByLength(1)), ","), ",", text, "`");
}

absl::StatusOr<double> Palette::OfWord(absl::string_view word) {
  if (const std::optional<size_t> name = Find(word)) return Match(*name);
  const absl::string_view usual_wall = of_characters() ? own_.wall_tiles.substr(0, 1) : "#";
  if (word == usual_wall && !invert_ && !says_none_) {
    return Invalid(Quoted(word), " is a wall, but `blocked` leaves it out, which would make it ",
                   "free; add it there, or give it a cost, as with `costs=", word, "=1`");
  }
  if (says_none_ && absl::EqualsIgnoreCase(word, "none")) {
    return Invalid("`blocked=none` means no obstacles, but ", Quoted(word), " is a value here; ",
                   "block it with `blocked=None`, or free it with `costs=none=1`");
  }
  NoteUnnamed(word, !of_characters());
  return Plain(false);
}

absl::StatusOr<double> Palette::OfNumber(double number) {
  has_compared_ = true;
  if (const auto found = by_number_.find(MatchKey(number)); found != by_number_.end()) {
    return MatchNumber(found->second, number);
  }
  if (own_.no_data && IsNoData(number, *own_.no_data)) return OfNoData();
  if (own_.nan_is_no_data && std::isnan(number)) return OfNoData();
  if (!comparisons_.empty()) {
    GR_ASSIGN(const std::optional<size_t> name, FindComparison(number));
    if (name) return MatchNumber(*name, number);
  }
  if (costs_are_values_ && !invert_) return AsCost(number);
  const bool was_compared = !comparisons_.empty() && !std::isnan(number);
  if (!std::isfinite(number) && !was_compared && !invert_ && !says_none_) {
    const std::string text = NumberText(number);
    return Invalid("the value ", text, " has no meaning; add it to `blocked`, or make it passable ",
                   "with `costs=", text, "=1`");
  }
  NoteUnnamedNumber(number);
  return Plain(false);
}

absl::StatusOr<double> Palette::OfMark(double number) {
  if (!has_options()) return Plain(number != 0);
  if (has_blocked_ || costs_are_values_ || GivesCost(number)) return OfNumber(number);
  has_compared_ = true;
  NoteUnnamedNumber(number);
  return Plain(number != 0);
}

double Palette::OfNoData() {
  if (const std::optional<size_t> name = Find(kNoDataWord)) return Match(*name);
  has_no_data_ = true;
  return kWall;
}

std::optional<int> Palette::StretchOf(double number) const {
  if (!std::isfinite(number) || costs_are_values_) return std::nullopt;
  int stretch = 0;
  for (const double exact : exact_) {
    // Numbers match a name loosely, so those close to it are left out too.
    if (std::abs(number - exact) < 1e-4 * std::abs(number) + 1e-30) return std::nullopt;
    stretch += number > exact ? 2 : 0;
  }
  bool is_named = false;
  for (const size_t place : comparisons_) {
    const Comparison& comparison = *names_[place].comparison;
    stretch += number > comparison.limit ? 2 : number == comparison.limit ? 1 : 0;
    is_named |= comparison.Holds(number);
  }
  const bool is_still_listing = !is_named && unnamed_.size() <= kMostListed;
  return is_still_listing ? std::nullopt : std::optional(stretch);
}

bool Palette::GivesCost(double number) const {
  if (const auto found = by_number_.find(MatchKey(number)); found != by_number_.end()) {
    return names_[found->second].cost.has_value();
  }
  const std::optional<size_t> name = FindComparison(number).value_or(std::nullopt);
  return name && names_[*name].cost;
}

std::string Palette::ListUnnamed() const {
  const auto add = [](std::string* out, const std::string& text) {
    *out += ToFloat(text) ? text : Quoted(text);
  };
  const auto listed = std::span(unnamed_).first(std::min(unnamed_.size(), kMostListed));
  return absl::StrCat(absl::StrJoin(listed, ", ", add),
                      unnamed_.size() > kMostListed ? " and more" : "");
}

// A mask's free cells are often written as no-data. Then `blocked` names every other value.
absl::Status Palette::CheckNoData() const {
  if (!has_no_data_ || !unnamed_.empty() || invert_ || costs_are_values_) return absl::OkStatus();
  std::vector<std::string> walls;
  for (const Name& name : names_) {
    if (name.matched && name.cost) return absl::OkStatus();
    if (name.matched) walls.push_back(name.text);
  }
  if (walls.empty()) return absl::OkStatus();
  const bool is_easy_to_type = own_.no_data && IsWhole(*own_.no_data);
  const std::string marker = is_easy_to_type ? NumberText(*own_.no_data) : kNoDataWord;
  return Invalid("every cell would be blocked: the file has only the values ",
                 absl::StrJoin(walls, ", "), " and its no-data, ", marker,
                 "; free those cells with `costs=", marker, "=1`, or add it to `blocked`");
}

// One value that nothing names is the floor. With two or more, an option may have missed one.
absl::Status Palette::Finish() const {
  GR_TRY(CheckNoData());
  const bool several = unnamed_.size() > 1;
  const bool needs_options = !of_characters() && !unnamed_.empty() && !has_options();
  if (needs_options || (own_.needs_blocked && several && !has_blocked_ && !invert_)) {
    return Invalid("the file has the values ", ListUnnamed(), "; say which are obstacles with ",
                   "`blocked`, which may be `blocked=none`");
  }
  for (const Name& name : names_) {
    // A comparison says something of every number, even if it holds for none.
    const bool is_general =
        (name.comparison && has_compared_) || absl::EqualsIgnoreCase(name.text, kNoDataWord);
    if (name.matched || is_general || !several) continue;
    // A list of numbers or tiles may serve many maps, so one match will do. A word is more likely
    // misspelled, and "1-9" is no range.
    const bool is_word = !of_characters() && !ToValue(name.text);
    const bool suspect =
        is_word && (unnamed_words_ > 1 || std::ranges::any_of(name.text, absl::ascii_isdigit));
    const bool other_matched = std::ranges::any_of(names_, [&](const Name& other) {
      return other.matched && (invert_ || other.cost.has_value() == name.cost.has_value());
    });
    if (other_matched && !suspect) continue;
    return Invalid(Quoted(name.text), " in ", name.cost ? "`costs`" : "`blocked`",
                   " matches nothing, and no option names the file's values ", ListUnnamed(),
                   name.cost ? "; name one of those, or leave it out"
                             : "; list each value that is an obstacle, or say `blocked=none`");
  }
  return absl::OkStatus();
}

}  // namespace gridreach
