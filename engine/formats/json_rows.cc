// A JSON array of rows.

#include "base/status.h"
#include "formats/document.h"
#include "formats/numbers.h"

namespace gridreach {
namespace {

absl::Status AddJsonRow(const Json& row, Palette& palette, NumberCache& numbers,
                        GridBuilder& grid) {
  for (const Json& value : row.GetArray()) {
    if (value.IsNumber()) {
      GR_TRY(numbers.Add(value.GetDouble(), grid));
      continue;
    }
    if (value.IsArray() || value.IsObject())
      return Invalid("the array has more than two dimensions");
    const absl::string_view word = value.IsNull() ? "null" : TextOf(value);
    const std::optional<double> number = ToValue(word);
    const absl::StatusOr<double> meaning = value.IsBool() ? palette.OfMark(value.GetBool() ? 1 : 0)
                                           : number       ? palette.OfNumber(*number)
                                                          : palette.OfWord(word);
    if (!meaning.ok()) return grid.AtColumn(meaning.status());
    grid.Add(*meaning);
  }
  return grid.EndRow();
}

absl::StatusOr<Map> ReadStringRows(const Json& rows, const ReadOptions& options) {
  std::vector<absl::string_view> texts;
  for (const Json& row : rows.GetArray()) {
    if (!row.IsString())
      return Invalid("row ", texts.size() + 1, " is not a string, as the first is");
    texts.push_back(TextOf(row));
  }
  return ReadTileRows(texts, options);
}

}  // namespace

bool IsStringRows(const Document& document) {
  const Json& rows = document.json;
  return rows.IsArray() && !rows.Empty() && rows[0].IsString();
}

bool IsBooleanRows(const Document& document) {
  const auto has_items = [](const Json& value) { return value.IsArray() && !value.Empty(); };
  const Json& rows = document.json;
  return has_items(rows) && has_items(rows[0]) && rows[0][0].IsBool();
}

absl::StatusOr<Map> ReadJsonRows(const Document& document, const ReadOptions& options) {
  const Json& rows = document.json;
  if (IsStringRows(document)) return ReadStringRows(rows, options);
  if (!rows.IsArray() || rows.Empty() || !rows[0].IsArray()) {
    return Invalid("a JSON map is an array of rows, such as [[0,1],[0,0]] or [\".#\",\"..\"]");
  }
  GR_ASSIGN(Palette palette, Palette::Make(options, {.needs_blocked = true}));
  GridBuilder grid(palette.has_costs());
  GR_TRY(grid.Expect(rows[0].Size(), rows.Size()));
  NumberCache numbers(palette);
  for (const Json& row : rows.GetArray()) {
    const std::string place = absl::StrCat("row ", grid.rows() + 1);
    if (!row.IsArray() || row.Size() != rows[0].Size()) {
      return Invalid(place, " is not an array of ", rows[0].Size(), " values, as the first is");
    }
    GR_TRY(At(place, AddJsonRow(row, palette, numbers, grid)));
  }
  GR_TRY(palette.Finish());
  return grid.Finish();
}

}  // namespace gridreach
