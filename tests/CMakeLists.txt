find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cc support/*.cc)
add_executable(gridreach_tests ${sources} fuzz/targets.cc)
add_dependencies(gridreach_tests gridreach_cli)
target_include_directories(gridreach_tests PRIVATE .)
target_compile_definitions(gridreach_tests PRIVATE GRIDREACH_BINARY="$<TARGET_FILE:gridreach_cli>"
                                                   GRIDREACH_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(gridreach_tests PRIVATE -O1) # Faster to compile, and fast enough.
target_precompile_headers(gridreach_tests PRIVATE <gmock/gmock.h> <absl/container/flat_hash_set.h>
                          <absl/status/statusor.h> <filesystem> <random>)
target_link_libraries(gridreach_tests PRIVATE gridreach_internal GTest::gmock_main rapidcheck
                                              nlohmann_json::nlohmann_json PNG::PNG)
gtest_discover_tests(gridreach_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
