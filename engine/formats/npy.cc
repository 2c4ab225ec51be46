// NumPy's .npy: a mark, a version, the header's length, the header as a Python dict, and the
// values.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "formats/numbers.h"
#include "formats/readers.h"
#include "formats/writers.h"
#include "text/byte_stream.h"
#include "text/fields.h"

namespace gridreach {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr absl::string_view kNpyMark = "\x93NUMPY";

struct Float16 {
  uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    double size = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 != 0 ? -size : size;
  }
};

template <typename T>
void ToDoubles(const char* bytes, bool big_endian, std::span<double> numbers) {
  for (double& number : numbers) {
    std::array<char, sizeof(T)> item{};
    std::memcpy(item.data(), bytes, sizeof item);
    if (big_endian) std::ranges::reverse(item);
    number = static_cast<double>(std::bit_cast<T>(item));
    bytes += sizeof item;
  }
}

struct Dtype {
  char kind;
  size_t size;
  decltype(&ToDoubles<float>) to_doubles;
};

template <typename T>
constexpr Dtype DtypeOf(char kind) {
  return {kind, sizeof(T), ToDoubles<T>};
}

constexpr std::array kDtypes = {
    DtypeOf<uint8_t>('b'),    DtypeOf<uint8_t>('u'), DtypeOf<uint16_t>('u'), DtypeOf<uint32_t>('u'),
    DtypeOf<uint64_t>('u'),   DtypeOf<int8_t>('i'),  DtypeOf<int16_t>('i'),  DtypeOf<int32_t>('i'),
    DtypeOf<int64_t>('i'),    DtypeOf<Float16>('f'), DtypeOf<float>('f'),    DtypeOf<double>('f'),
    DtypeOf<long double>('f')};

decltype(OwnValues::as_stored) RoundingOf(const Dtype& dtype) {
  if (dtype.kind != 'f' || dtype.size > 4) return nullptr;
  return dtype.size == 2 ? AsFloat16 : AsFloat32;
}

struct NpyHeader {
  Dtype dtype{};
  bool big_endian = false;
  bool by_columns = false;
  int64_t height = 0;
  int64_t width = 0;
};

// What follows the key and its colon, to the end of the dict.
absl::StatusOr<absl::string_view> DictValue(absl::string_view dict, absl::string_view key) {
  for (const char* quote : {"'", "\""}) {
    const size_t at = dict.find(absl::StrCat(quote, key, quote));
    if (at == absl::string_view::npos) continue;
    absl::string_view rest = absl::StripLeadingAsciiWhitespace(dict.substr(at + key.size() + 2));
    if (absl::ConsumePrefix(&rest, ":")) return absl::StripLeadingAsciiWhitespace(rest);
  }
  return Invalid("the NumPy header is damaged: it has no '", key, "'");
}

absl::Status ParseDtype(absl::string_view value, NpyHeader& header) {
  const bool quoted = absl::ConsumePrefix(&value, "'") || absl::ConsumePrefix(&value, "\"");
  const absl::string_view name = value.substr(0, value.find_first_of("'\""));
  header.big_endian = absl::StartsWith(name, ">");
  const absl::string_view code = name.substr(std::min(name.find_first_not_of("<>|="), name.size()));
  for (const Dtype& dtype : kDtypes) {
    if (!quoted || code != absl::StrCat(std::string(1, dtype.kind), dtype.size)) continue;
    header.dtype = dtype;
    return absl::OkStatus();
  }
  return Invalid("the NumPy array holds ", quoted ? Quoted(name) : "records",
                 ", but a map needs booleans, integers or floats");
}

absl::Status ParseShape(absl::string_view value, NpyHeader& header) {
  if (!absl::ConsumePrefix(&value, "(")) return Invalid("the NumPy header's shape is damaged");
  value = value.substr(0, value.find(')'));
  // Python 2 wrote an L after a long.
  Fields sides = absl::StrSplit(value, absl::ByAnyChar(", L"), absl::SkipEmpty());
  // An axis of length 1, as for one band or one channel, changes no value's place.
  while (sides.size() > 2 && sides.front() == "1") sides.erase(sides.begin());
  for (size_t i = sides.size(); sides.size() > 2 && i-- > 0;) {
    if (sides[i] == "1") sides.erase(sides.begin() + i);
  }
  if (sides.size() != 2) {
    return Invalid("the NumPy array has the shape ", Quoted(value), ", but a map has two ",
                   "dimensions; save one layer of it");
  }
  GR_ASSIGN(header.height, At("the NumPy header's shape", ParseWhole(sides[0])));
  GR_ASSIGN(header.width, At("the NumPy header's shape", ParseWhole(sides[1])));
  return absl::OkStatus();
}

absl::StatusOr<absl::string_view> TakeOfNpy(ByteStream& bytes, size_t count) {
  GR_ASSIGN(const absl::string_view taken, bytes.Take(count));
  if (taken.size() < count) return Invalid("the NumPy array is cut short");
  return taken;
}

absl::StatusOr<NpyHeader> ReadNpyHeader(ByteStream& bytes) {
  constexpr uint32_t kLongestHeader = 1 << 16;
  GR_ASSIGN(const absl::string_view start, TakeOfNpy(bytes, kNpyMark.size() + 2));
  if (!absl::StartsWith(start, kNpyMark)) {
    return Invalid(
        DescribeBinary(start).value_or("this is no NumPy array; write it by numpy.save"));
  }
  const int version = static_cast<uint8_t>(start[kNpyMark.size()]);
  if (version < 1 || version > 3)
    return Invalid("version ", version, " of NumPy's format is unknown");
  GR_ASSIGN(const absl::string_view stated, TakeOfNpy(bytes, version == 1 ? 2 : 4));
  uint32_t length = 0;
  std::memcpy(&length, stated.data(), stated.size());
  if (length > kLongestHeader) return Invalid("the NumPy header is too long for a plain array");
  GR_ASSIGN(const absl::string_view dict, TakeOfNpy(bytes, length));

  NpyHeader header;
  GR_ASSIGN(const absl::string_view descr, DictValue(dict, "descr"));
  GR_TRY(ParseDtype(descr, header));
  GR_ASSIGN(const absl::string_view shape, DictValue(dict, "shape"));
  GR_TRY(ParseShape(shape, header));
  GR_ASSIGN(const absl::string_view order, DictValue(dict, "fortran_order"));
  header.by_columns = absl::StartsWith(order, "True");
  if (!header.by_columns && !absl::StartsWith(order, "False")) {
    return Invalid("the NumPy header's order is damaged");
  }
  return header;
}

absl::StatusOr<Map> DecodeNpy(ByteStream& bytes, const ReadOptions& options) {
  GR_ASSIGN(const NpyHeader header, ReadNpyHeader(bytes));
  const OwnValues own = {.needs_blocked = true, .as_stored = RoundingOf(header.dtype)};
  GR_ASSIGN(Palette palette, Palette::Make(options, own));
  using enum GridBuilder::Order;
  GridBuilder grid(palette.has_costs(), header.by_columns ? kByColumns : kByRows);
  GR_TRY(grid.Expect(header.width, header.height));

  const Dtype& dtype = header.dtype;
  const auto meaning_of = [&](uint8_t byte) {
    if (dtype.kind == 'b') return palette.OfMark(byte != 0 ? 1 : 0);
    return palette.OfNumber(dtype.kind == 'i' ? static_cast<int8_t>(byte) : byte);
  };
  const int64_t length = header.by_columns ? header.height : header.width;
  std::vector<double> numbers(dtype.size == 1 ? 0 : length);
  NumberRows<double> rows(palette, grid);
  const bool is_mask = dtype.kind == 'b' && !palette.has_options() && !options.invert;
  const auto add_row = [&](absl::string_view row) -> absl::Status {
    if (is_mask) return grid.AddMaskRow(BytesOf(row));
    if (dtype.size == 1) GR_TRY(grid.AddBytes(BytesOf(row), meaning_of));
    dtype.to_doubles(row.data(), header.big_endian, numbers);
    GR_TRY(rows.Add(numbers));
    return grid.EndRow();
  };
  for (int64_t i = 0; i < header.width * header.height / length; ++i) {
    GR_ASSIGN(const absl::string_view row, TakeOfNpy(bytes, length * dtype.size));
    if (const absl::Status added = add_row(row); !added.ok()) {
      return At(absl::StrCat(header.by_columns ? "column " : "row ", i + 1), added);
    }
  }
  GR_ASSIGN(const absl::string_view more, bytes.Take(1));
  if (!more.empty()) return Invalid("more follows the NumPy array; save one array to a file");
  GR_TRY(palette.Finish());
  return grid.Finish();
}

// Version 1.0, padded so that the values start at a multiple of 64 bytes.
std::string NpyHeaderFor(const char* dtype, const Rect& window) {
  std::string dict = absl::StrCat("{'descr': '", dtype, "', 'fortran_order': False, 'shape': (",
                                  window.height(), ", ", window.width(), "), }");
  constexpr size_t kBeforeDict = 10;
  dict.resize((kBeforeDict + dict.size()) / 64 * 64 + 64 - kBeforeDict, ' ');
  dict.back() = '\n';
  const std::array<char, 4> version_and_length = {1, 0, static_cast<char>(dict.size()), 0};
  return absl::StrCat(kNpyMark, absl::string_view(version_and_length.data(), 4), dict);
}

template <typename T>
absl::Status SendNpy(const char* dtype, const Rect& window, const FillArray<T>& fill,
                     ByteSink sink) {
  constexpr int64_t kPartBytes = int64_t{1} << 25;
  GR_TRY(sink(NpyHeaderFor(dtype, window)));
  std::vector<T> values;
  return ForEachPart(window, kPartBytes / sizeof(T), [&](const Rect& part) -> absl::Status {
    values.resize(part.area());
    GR_TRY(fill(part, values));
    return sink({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  });
}

template <typename T>
absl::Status SaveNpy(const char* dtype, const Rect& window, const FillArray<T>& fill,
                     const std::string& path, Files& files) {
  if (const absl::Status size = CheckWrittenSize(window); !size.ok()) {
    return {size.code(), absl::StrCat(path, ": ", size.message(), "; choose a `window`")};
  }
  return WriteStream(files, path,
                     [&](ByteSink sink) { return SendNpy(dtype, window, fill, sink); });
}

}  // namespace

bool IsBooleanNpy(absl::string_view start) {
  NpyHeader header;
  return ParseDtype(DictValue(start, "descr").value_or(""), header).ok() &&
         header.dtype.kind == 'b';
}

absl::StatusOr<Map> ReadNpy(Input input, const ReadOptions& options) {
  ByteStream bytes(input);
  return input.Blame(DecodeNpy(bytes, options));
}

absl::Status SaveInt32Array(const Rect& window, const FillArray<int32_t>& fill,
                            const std::string& path, Files& files) {
  return SaveNpy("<i4", window, fill, path, files);
}

absl::Status SaveFloat64Array(const Rect& window, const FillArray<double>& fill,
                              const std::string& path, Files& files) {
  return SaveNpy("<f8", window, fill, path, files);
}

absl::Status SendMaskNpy(const Map& map, ByteSink sink) {
  const auto fill = [&](const Rect& part, std::span<uint8_t> mask) {
    return map.ToMask(part, mask);
  };
  return SendNpy<uint8_t>("|b1", map.bounds(), fill, sink);
}

}  // namespace gridreach
