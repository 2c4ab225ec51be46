#include "fuzz/targets.h"
#include "support/files.h"

namespace gridreach {
namespace {

// Each folder is a target. Its seeds are good files; those named "bad" once showed a fault.
TEST(Corpus, SeedsAreAcceptedAndPastFaultsAreRefused) {
  std::map<bool, int> counts;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(SourceFile("tests/fuzz/corpus"))) {
    if (entry.is_directory()) continue;
    const std::filesystem::path& path = entry.path();
    const bool is_good = !path.filename().string().starts_with("bad");
    EXPECT_EQ(RunFuzzTarget(path.parent_path().filename(), Contents(path)), is_good) << path;
    ++counts[is_good];
  }
  EXPECT_GE(counts[true], 25);
  EXPECT_GE(counts[false], 5);
}

}  // namespace
}  // namespace gridreach
