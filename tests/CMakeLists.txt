find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_compile_options(-O1) # Faster to compile, and fast enough.

file(GLOB sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${sources} fuzz/targets.cc)
target_include_directories(test_support PUBLIC .)
target_include_directories(test_support SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
gridreach_compile_by_folder(test_support <gmock/gmock.h> <fstream> <random>)
target_link_libraries(test_support PUBLIC gridreach_internal GTest::gmock_main rapidcheck
                                          nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(test_support PRIVATE GRIDREACH_BINARY="$<TARGET_FILE:gridreach_cli>"
                                                GRIDREACH_SOURCE="${PROJECT_SOURCE_DIR}")

# One program holds them all, as each would take seconds to link under a sanitizer.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cc)
if(GRIDREACH_TEST_FILTER)
  foreach(source ${sources})
    file(STRINGS ${source} matches REGEX "${GRIDREACH_TEST_FILTER}")
    if(NOT matches)
      list(REMOVE_ITEM sources ${source})
    endif()
  endforeach()
endif()
add_executable(gridreach_test ${sources})
gridreach_compile_by_folder(gridreach_test <gmock/gmock.h> <fstream> <random>)
target_link_libraries(gridreach_test PRIVATE test_support gridreach_c_objects)
add_dependencies(gridreach_test gridreach_cli)
gtest_discover_tests(gridreach_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1200)

add_subdirectory(c)

# A page's example must compile, and print what the comments on its output lines say.
function(test_example name page language library)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
  file(READ ${PROJECT_SOURCE_DIR}/${page} text)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${text}")
  set(code "${CMAKE_MATCH_1}")
  file(CONFIGURE OUTPUT ${name}.${language} CONTENT "${code}" @ONLY)
  string(REPLACE ";" "" code "${code}")
  set(output_line "('\\\\n'|(printf|puts)\\([^\n]*\\)) +// ")
  string(REGEX MATCHALL "${output_line}[^\n]*\n" comments "${code}")
  string(REGEX REPLACE ";?${output_line}" "" expected "${comments}")

  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.${language})
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME Example.${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}$")
endfunction()

test_example(readme README.md cpp gridreach::gridreach)
test_example(tour docs/cpp.md cpp gridreach::gridreach)
test_example(c_tour docs/c.md c gridreach::c)
