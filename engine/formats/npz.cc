// NumPy's .npz: a ZIP archive of .npy files, each stored or deflated. The offsets here are those
// of PKWARE's APPNOTE.TXT, section 4.3.

#include <zlib.h>

#include <cstring>

#include "absl/strings/strip.h"
#include "formats/grid_builder.h"
#include "formats/readers.h"

namespace gridreach {
namespace {

struct ZipMember {
  std::string name;
  bool is_readable = false;
  bool is_deflated = false;
  uint32_t checksum = 0;
  uint64_t size = 0;
  uint64_t packed_size = 0;
  uint64_t header = 0;  // Where it starts in the archive.
};

absl::Status DamagedZipError() { return Invalid("the .npz archive is damaged or cut short"); }

// As much of it as there is.
absl::string_view PartOf(absl::string_view bytes, uint64_t at, uint64_t size = UINT64_MAX) {
  if (at > bytes.size()) return "";
  return bytes.substr(at, std::min<uint64_t>(size, bytes.size() - at));
}

uint64_t LittleEndianAt(absl::string_view bytes, uint64_t at, size_t size) {
  const absl::string_view part = PartOf(bytes, at, size);
  uint64_t number = 0;
  std::memcpy(&number, part.data(), part.size());
  return number;
}

// A number that is too big for its field is in the ZIP64 extra field instead.
void WidenFrom(absl::string_view extra, ZipMember& member) {
  constexpr uint64_t kZip64Tag = 1;
  while (!extra.empty() && LittleEndianAt(extra, 0, 2) != kZip64Tag) {
    extra = PartOf(extra, 4 + LittleEndianAt(extra, 2, 2));
  }
  uint64_t at = 4;
  for (uint64_t* number : {&member.size, &member.packed_size, &member.header}) {
    if (*number != UINT32_MAX) continue;
    *number = LittleEndianAt(extra, at, 8);
    at += 8;
  }
}

absl::StatusOr<std::vector<ZipMember>> ListMembers(absl::string_view zip) {
  const size_t end = zip.rfind("PK\5\6");
  if (end == absl::string_view::npos) return DamagedZipError();
  const uint64_t count = LittleEndianAt(zip, end + 10, 2);
  absl::string_view entry = PartOf(zip, LittleEndianAt(zip, end + 16, 4));
  std::vector<ZipMember> members;
  while (absl::StartsWith(entry, "PK\1\2") && members.size() <= count) {
    const auto field = [&](uint64_t at, size_t size) { return LittleEndianAt(entry, at, size); };
    constexpr uint64_t kFixedSize = 46;
    const uint64_t name_size = field(28, 2);
    const uint64_t extra_size = field(30, 2);
    const bool is_encrypted = (field(8, 2) & 1) != 0;
    const uint64_t method = field(10, 2);
    ZipMember& member = members.emplace_back(ZipMember{
        .name = std::string(absl::StripSuffix(PartOf(entry, kFixedSize, name_size), ".npy")),
        .is_readable = !is_encrypted && (method == 0 || method == Z_DEFLATED),
        .is_deflated = method == Z_DEFLATED,
        .checksum = static_cast<uint32_t>(field(16, 4)),
        .size = field(24, 4),
        .packed_size = field(20, 4),
        .header = field(42, 4)});
    WidenFrom(PartOf(entry, kFixedSize + name_size, extra_size), member);
    entry = PartOf(entry, kFixedSize + name_size + extra_size + field(32, 2));
  }
  if (members.size() != count) return DamagedZipError();
  return members;
}

// The member as a file of its own. Deflated data becomes gzip, which Input unpacks as it is read.
absl::StatusOr<std::string> CutOut(std::string zip, const ZipMember& member) {
  if (!member.is_readable) {
    return Invalid("the array is encrypted, or packed as NumPy does not; write it by numpy.savez");
  }
  const absl::string_view header = PartOf(zip, member.header);
  const uint64_t header_size = 30 + LittleEndianAt(header, 26, 2) + LittleEndianAt(header, 28, 2);
  const absl::string_view data = PartOf(header, header_size, member.packed_size);
  if (!absl::StartsWith(header, "PK\3\4") || data.empty() || data.size() != member.packed_size) {
    return DamagedZipError();
  }
  if (!member.is_deflated && crc32_z(0, BytesOf(data).data(), data.size()) != member.checksum) {
    return DamagedZipError();
  }
  const size_t start = data.data() - zip.data();
  zip.resize(start + data.size());
  if (!member.is_deflated) return std::move(zip.erase(0, start));
  zip.replace(0, start, "\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);
  const std::array trailer = {member.checksum, static_cast<uint32_t>(member.size)};
  return std::move(zip.append(reinterpret_cast<const char*>(trailer.data()), sizeof trailer));
}

}  // namespace

absl::StatusOr<Input> OpenNpzArray(Input archive, LayerChoice& layers) {
  std::string zip;
  GR_TRY(archive.ReadRest(zip, kMaxWholeFileBytes));
  const std::string& name = archive.name();
  GR_ASSIGN(const std::vector<ZipMember> members, At(name, ListMembers(zip)));
  std::vector<std::string> names(members.size());
  std::ranges::transform(members, names.begin(), &ZipMember::name);
  GR_ASSIGN(const size_t chosen, At(name, layers.ChooseOne(names, "array")));
  GR_ASSIGN(std::string array, At(name, CutOut(std::move(zip), members[chosen])));
  MemoryFiles files;
  files.Put(name, std::move(array));
  return Input::Open(files, name);
}

}  // namespace gridreach
