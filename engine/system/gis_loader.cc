// Finds and loads the GDAL module.

#include <dlfcn.h>

#include <filesystem>

#include "absl/strings/match.h"
#include "base/status.h"
#include "formats/gis.h"
#include "system/posix.h"

namespace gridreach {
namespace {

constexpr const char* kGisModule = "gridreach_gdal.so";

// Of the program or the shared library that this code was linked into.
std::filesystem::path OwnFolder() {
  Dl_info about = {};
  const bool is_library =
      dladdr(&kGisModule, &about) != 0 && absl::StrContains(about.dli_fname, ".so");
  std::error_code ignored;
  return std::filesystem::canonical(is_library ? about.dli_fname : "/proc/self/exe", ignored)
      .parent_path();
}

// Beside this code, or installed with it; or else the bare name, for the program's run path.
std::string FindGisModule() {
  const std::filesystem::path folder = OwnFolder();
  for (const std::filesystem::path& place :
       {folder, folder / ".." / GRIDREACH_LIBDIR / "gridreach"}) {
    std::error_code ignored;
    if (!folder.empty() && std::filesystem::exists(place / kGisModule, ignored))
      return place / kGisModule;
  }
  return kGisModule;
}

absl::StatusOr<const Gis*> OpenGisModule() {
  void* const module = dlopen(FindGisModule().c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = module == nullptr ? nullptr : dlsym(module, kGisEntry);
  if (entry != nullptr) return reinterpret_cast<decltype(&GridreachGis1)>(entry)();
  const absl::string_view cause = absl::NullSafeStringView(dlerror());
  if (absl::StartsWith(cause, kGisModule)) {
    return absl::UnimplementedError(
        "this format needs GDAL, and this gridreach was built without it; on Linux, install GDAL, "
        "as by 'apt install libgdal-dev', and build or install gridreach again");
  }
  return absl::UnimplementedError(absl::StrCat(
      "this format needs GDAL, which cannot be loaded; install it, as by 'apt install gdal-bin' (",
      cause, ")"));
}

}  // namespace

absl::StatusOr<const Gis*> LoadGisModule() {
  static const auto* const loaded = new absl::StatusOr<const Gis*>(OpenGisModule());
  return *loaded;
}

}  // namespace gridreach
