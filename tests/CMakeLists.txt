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
# The million live edits take about four minutes under AddressSanitizer.
gtest_discover_tests(gridreach_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1200)

# A page's C++ example must compile, and print what the comments on its output lines say.
function(test_example name page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
  file(READ ${PROJECT_SOURCE_DIR}/${page} text)
  string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
  set(code "${CMAKE_MATCH_1}")
  file(CONFIGURE OUTPUT ${name}.cc CONTENT "${code}" @ONLY)
  string(REPLACE ";" "" code "${code}")
  string(REGEX MATCHALL "'\\\\n' +// [^\n]*\n" comments "${code}")
  string(REGEX REPLACE ";?'\\\\n' +// " "" expected "${comments}")

  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
  target_link_libraries(${name} PRIVATE gridreach::gridreach)
  add_test(NAME Example.${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}$")
endfunction()

test_example(readme README.md)
test_example(tour docs/cpp.md)
