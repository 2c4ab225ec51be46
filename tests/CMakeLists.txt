find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_compile_options(-O1) # Faster to compile, and fast enough.

file(GLOB sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${sources} fuzz/targets.cc)
target_include_directories(test_support PUBLIC .)
target_precompile_headers(test_support PRIVATE ${common_headers} <gmock/gmock.h> <fstream> <random>)
target_link_libraries(test_support PUBLIC gridreach_internal GTest::gmock_main rapidcheck
                                          nlohmann_json::nlohmann_json PNG::PNG)
set_source_files_properties(
  support/files.cc PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "GRIDREACH_BINARY=\"$<TARGET_FILE:gridreach_cli>\";GRIDREACH_SOURCE=\"${PROJECT_SOURCE_DIR}\"")

# One program for each folder that has tests, such as reach_test.
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cc)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET ${folder}_test)
    add_executable(${folder}_test)
    target_precompile_headers(${folder}_test REUSE_FROM test_support)
    target_link_libraries(${folder}_test PRIVATE test_support)
    gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1200)
  endif()
  target_sources(${folder}_test PRIVATE ${source})
endforeach()
add_dependencies(cli_test gridreach_cli)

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
