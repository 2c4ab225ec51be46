// Files for tests.

#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "support/testing.h"

namespace gridreach {

inline std::string Contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// A file of the repository.
std::string SourceFile(const std::string& name);

// The gridreach command of this build.
std::string CommandFile();

// A test with a folder of its own.
class FileTest : public testing::Test {
 protected:
  FileTest() : folder_(testing::TempDir() + "gridreach-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
  }
  ~FileTest() override { std::filesystem::remove_all(folder_); }

  std::string PathOf(const std::string& name) const { return folder_ + "/" + name; }

  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& bytes) const {
    std::ofstream(PathOf(name), std::ios::binary) << bytes;
    return PathOf(name);
  }

  // The map in a file with these contents, as a picture; or else the error, without the folder.
  std::string Load(const std::string& name, const std::string& bytes,
                   const ReadOptions& options = {}) const {
    const absl::StatusOr<MapFile> file = ReadMap(Write(name, bytes), options);
    if (file.ok()) return PictureOf(file->map);
    const std::string error = ErrorOf(file);
    return error.starts_with(folder_) ? error.substr(folder_.size() + 1) : error;
  }

 private:
  std::string folder_;
};

// A test on the public maps in the folder that GRIDREACH_DATA names.
class RealDataTest : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("GRIDREACH_DATA");
    if (folder == nullptr) GTEST_SKIP() << "GRIDREACH_DATA is not set";
    folder_ = folder;
  }
  std::string PathOf(const std::string& name) const { return folder_ + "/" + name; }

 private:
  std::string folder_;
};

}  // namespace gridreach
