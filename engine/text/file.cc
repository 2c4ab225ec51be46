// Names of files, and what is wrong with them. input.cc reads, and output.cc writes.

#include "text/file.h"

#include <array>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace gridreach {

std::string DisplayName(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string ExtensionOf(const std::string& path) {
  const std::string lower = absl::AsciiStrToLower(path);
  return std::filesystem::path(std::string(absl::StripSuffix(lower, ".gz"))).extension().string();
}

std::string WithExtension(const std::string& path, const char* extension) {
  const size_t zipped = absl::EndsWithIgnoreCase(path, ".gz") ? 3 : 0;
  return std::filesystem::path(path.substr(0, path.size() - zipped))
      .replace_extension(extension)
      .string();
}

std::string PathBeside(const std::string& path, const std::string& name) {
  return (std::filesystem::path(path).parent_path() / name).string();
}

std::optional<std::string> DescribeBinary(absl::string_view start) {
  struct Mark {
    absl::string_view bytes;
    const char* format;
    const char* cure;
  };
  constexpr const char* kAsImage = "as a map, it needs its own extension or `format=image`";
  constexpr const char* kConvertImage = "convert it to PNG";
  constexpr const char* kByGdal = "as a map, it needs its own extension or `format=gdal`";
  constexpr const char* kUnpack = "unpack it, or use gzip";
  constexpr const char* kSaveAsText = "save it as UTF-8";
  static constexpr auto kMarks = std::to_array<Mark>({
      {"\x93NUMPY", "a NumPy array", "as a map, it needs the extension .npy or `format=npy`"},
      {"\x89PNG", "a PNG image", kAsImage},
      {"\xFF\xD8\xFF", "a JPEG image", kAsImage},
      {"BM", "a BMP image", kAsImage},
      {"P4", "a PBM image", kAsImage},
      {"P5", "a PGM image", kAsImage},
      {"P6", "a PPM image", kAsImage},
      {"\x89GRI", "a saved index", "as a map, it needs the extension .gri or `format=gri`"},
      {"P7", "a PAM image", kConvertImage},
      {"GIF8", "a GIF image", kConvertImage},
      {"RIFF", "a WebP image or other RIFF file", kConvertImage},
      {"%PDF", "a PDF", kConvertImage},
      {"II*", "a TIFF image", kByGdal},
      {"II+", "a TIFF image", kByGdal},
      {{"MM\0", 3}, "a TIFF image", kByGdal},
      {"\x89HDF", "an HDF5 or NetCDF file", kByGdal},
      {"CDF", "a NetCDF file", kByGdal},
      {"MATLAB", "a MATLAB file", "convert it to .npy"},
      {{"\0\0\x27\x0A", 4}, "a shapefile", kByGdal},
      {"SQLite format", "a GeoPackage or other SQLite file", kByGdal},
      {"PAR1", "a Parquet table", "save it as CSV"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook or other Office file", "save the sheet as UTF-8 CSV"},
      {"PK\x03\x04", "a ZIP archive, as .npz and .xlsx files are",
       "arrays need the extension .npz or `format=npy`, and a sheet must be saved as UTF-8 CSV"},
      {"\x28\xB5\x2F\xFD", "a Zstandard archive", kUnpack},
      {"\xFD\x37zXZ", "an xz archive", kUnpack},
      {"BZh", "a bzip2 archive", kUnpack},
      {"\xFF\xFE", "UTF-16 text", kSaveAsText},
      {"\xFE\xFF", "UTF-16 text", kSaveAsText},
  });
  for (const auto& [bytes, format, cure] : kMarks) {
    if (absl::StartsWith(start, bytes)) return absl::StrCat("this is ", format, "; ", cure);
  }
  return std::nullopt;
}

}  // namespace gridreach
