cmake_minimum_required(VERSION 3.25)
project(
  gridreach
  VERSION 0.3.0
  DESCRIPTION "Exact reachability and shortest paths on grids too big to store"
  LANGUAGES C CXX)

set(libraries core io app)
set(GRIDREACH_LIBRARY app CACHE STRING "The last library to build: core, io or app")
set_property(CACHE GRIDREACH_LIBRARY PROPERTY STRINGS ${libraries})
if(NOT GRIDREACH_LIBRARY IN_LIST libraries)
  message(FATAL_ERROR "GRIDREACH_LIBRARY is core, io or app, not '${GRIDREACH_LIBRARY}'")
endif()

include(CMakeDependentOption)
string(COMPARE EQUAL ${GRIDREACH_LIBRARY} app has_app)
option(GRIDREACH_THREADS "Let builds and batches start threads" ON)
cmake_dependent_option(GRIDREACH_MMAP "Take big arrays from the system's pages" ON "UNIX;NOT EMSCRIPTEN" OFF)

# A project that adds this one as a subdirectory gets only the libraries, unless it asks for more.
cmake_dependent_option(GRIDREACH_CLI "Build the gridreach command" ${PROJECT_IS_TOP_LEVEL} has_app OFF)
option(GRIDREACH_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(GRIDREACH_C "Build libgridreach, the C API" ${GRIDREACH_INSTALL} has_app OFF)
option(GRIDREACH_STATIC_CLI "Link its libraries into the command, which then starts faster" ON)
option(GRIDREACH_TESTS "Build the tests" OFF)
set(GRIDREACH_TEST_FILTER "" CACHE STRING "Build only the test files that match this regex")
option(GRIDREACH_BENCH "Build the benchmarks" OFF)
option(GRIDREACH_FUZZ "Build the fuzzers, which need Clang" OFF)
option(GRIDREACH_PYTHON "Build the Python module" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_CXX_EXTENSIONS OFF)
  # GCC 12 warns wrongly of overlap in std::string's own code.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()

include(GNUInstallDirs)

include(tools/cmake/by_folder.cmake)

add_subdirectory(engine)
if(GRIDREACH_CLI)
  add_subdirectory(tools/viewer)
  add_subdirectory(tools/cli)
endif()
if(GRIDREACH_C OR GRIDREACH_TESTS OR GRIDREACH_BENCH)
  add_subdirectory(tools/c)
endif()
if(GRIDREACH_PYTHON)
  add_subdirectory(tools/python)
endif()
if(GRIDREACH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GRIDREACH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(GRIDREACH_BENCH)
  add_subdirectory(bench)
endif()
if(GRIDREACH_INSTALL)
  include(tools/cmake/install.cmake)
endif()
