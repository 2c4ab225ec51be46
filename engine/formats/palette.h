#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "formats/grid_builder.h"
#include "gridreach/io.h"

namespace gridreach {

// A character of UTF-8 is one tile, however many bytes it has.
inline bool StartsTile(char byte) { return (byte & 0xc0) != 0x80; }

// A matrix's field as a number, which may be NaN or infinite. True is 1, and false is 0.
std::optional<double> ToValue(absl::string_view field, char separator = ',');

// A test that stands for many numbers, such as ">0" or "!=255".
struct Comparison {
  static std::optional<Comparison> Parse(absl::string_view text);

  bool Holds(double number) const {
    return number < limit ? below : number > limit ? above : number == limit && at;
  }

  double limit = 0;
  bool below = false;
  bool at = false;
  bool above = false;
};

// What `blocked` and `costs` call the cells that a file has no value for.
inline constexpr const char* kNoDataWord = "nodata";

// The nearest number that a float16, or a float32, holds.
double AsFloat16(double number);
double AsFloat32(double number);

// Whether the options say what a grid's values mean.
inline bool NamesValues(const ReadOptions& options) {
  return !options.blocked.empty() || !options.costs.empty() || options.costs_are_values;
}

// What a format says of its own values, before any option does.
struct OwnValues {
  // A format of characters has these. The first wall is one that `blocked` may not leave out.
  absl::string_view free_tiles;
  absl::string_view wall_tiles;
  std::optional<double> no_data;
  bool nan_is_no_data = false;
  // Whether `costs` alone will not do, if it leaves several values unnamed.
  bool needs_blocked = false;
  // What a number becomes when the file stores it, if that is not itself.
  double (*as_stored)(double) = nullptr;
};

// Gives each value of a grid its meaning, a cost or kWall, by `blocked`, `costs` and `invert`. It
// remembers what it was asked, so that Finish can refuse options that missed what they meant.
class Palette {
 public:
  static absl::StatusOr<Palette> Make(const ReadOptions& options, const OwnValues& own = {});

  // One character, whose case counts.
  absl::StatusOr<double> OfTile(absl::string_view tile);
  // It matches however it is spelled, and to float32 unless it is whole.
  absl::StatusOr<double> OfNumber(double number);
  // It matches in any case.
  absl::StatusOr<double> OfWord(absl::string_view word);
  // For booleans and tile numbers. Any but 0 is a wall, unless `blocked` is given or it has a cost.
  absl::StatusOr<double> OfMark(double number);

  // For a cell that the file has no value for: a wall, unless an option names it.
  double OfNoData();

  // A number for a stretch of numbers that mean the same: between two that OfNumber was asked about
  // and that share a stretch, it need be asked about no other. None if this number stands alone.
  std::optional<int> StretchOf(double number) const;

  // Whether `costs` has this number or word.
  bool GivesCost(absl::string_view word) const { return Names(word) && names_[*Find(word)].cost; }
  bool GivesCost(double number) const;
  // Whether `blocked` or `costs` has this word or tile.
  bool Names(absl::string_view word) const { return Find(word).has_value(); }
  bool has_options() const { return has_blocked_ || !names_.empty() || costs_are_values_; }
  // Whether a meaning may be other than 1 and kWall.
  bool has_costs() const { return has_costs_; }

  // Call it after the last value.
  absl::Status Finish() const;

 private:
  // A value in `blocked` or `costs`.
  struct Name {
    std::string text;
    std::optional<double> cost;
    std::optional<Comparison> comparison;
    bool matched = false;
  };

  Palette() = default;
  absl::Status AddName(const std::string& text, std::optional<double> cost);
  std::optional<size_t> Find(absl::string_view word) const;
  absl::StatusOr<std::optional<size_t>> FindComparison(double number) const;
  absl::StatusOr<double> MatchNumber(size_t name, double number);
  double Plain(bool is_wall) const { return is_wall != invert_ ? kWall : 1; }
  double Match(size_t name);
  absl::StatusOr<double> AsCost(double number) const;
  void NoteUnnamed(absl::string_view text, bool is_word);
  void NoteUnnamedNumber(double number);
  absl::Status CheckNoData() const;
  std::string ListUnnamed() const;
  bool of_characters() const { return !own_.wall_tiles.empty(); }

  OwnValues own_;
  bool invert_ = false;
  bool has_blocked_ = false;
  bool says_none_ = false;  // `blocked=none`.
  bool costs_are_values_ = false;
  bool has_costs_ = false;

  std::vector<Name> names_;
  absl::flat_hash_map<std::string, size_t> by_text_;
  absl::flat_hash_map<std::string, size_t> by_lower_case_;
  absl::flat_hash_map<uint64_t, size_t> by_number_;
  std::vector<size_t> comparisons_;  // Those of `blocked` come first.
  std::vector<double> exact_;        // The numbers that are named, and that for no data.
  bool has_compared_ = false;

  // The first few values that nothing names.
  std::vector<std::string> unnamed_;
  std::vector<uint64_t> unnamed_numbers_;
  int unnamed_words_ = 0;
  bool has_own_floor_ = false;
  bool has_no_data_ = false;
};

}  // namespace gridreach
