# The core alone, as unlike the usual build as can be: Clang with libc++, 32-bit sizes, no threads, no
# mmap and no format library. `tools/dev test portable` runs it, with toolchain.cmake.
cmake_minimum_required(VERSION 3.25)
project(gridreach_portable LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(ABSL_PROPAGATE_CXX_STD ON)
add_subdirectory(${PACKAGES}/abseil abseil EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(${PACKAGES}/rapidcheck rapidcheck EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
foreach(name absl fmt PNG pugixml Threads yaml-cpp ZLIB)
  set(CMAKE_DISABLE_FIND_PACKAGE_${name} ON)
endforeach()
file(GLOB Boost_DIR /usr/lib/*/cmake/Boost-*)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(GRIDREACH_LIBRARY core)
set(GRIDREACH_THREADS OFF)
set(GRIDREACH_MMAP OFF)
add_subdirectory(${root} gridreach)

# Every test file that needs no file and no request. Some reopen a saved index, so the little of io
# that does that comes too.
file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/*/*_test.cc)
foreach(test ${tests})
  file(STRINGS ${test} needs_more REGEX "support/files.h|\"requests/")
  if(needs_more OR test MATCHES "/tests/requests/")
    list(REMOVE_ITEM tests ${test})
  endif()
endforeach()
file(GLOB support CONFIGURE_DEPENDS ${root}/tests/support/*.cc)
list(FILTER support EXCLUDE REGEX "/files.cc$")
file(GLOB store CONFIGURE_DEPENDS ${root}/engine/store/*.cc)
list(FILTER store EXCLUDE REGEX "/open.cc$")

add_executable(portable_test sizes.cc ${tests} ${support} ${store} ${root}/engine/text/fields.cc)
gridreach_compile_by_folder(portable_test)
target_include_directories(portable_test PRIVATE ${root}/tests)
target_compile_definitions(portable_test PRIVATE GRIDREACH_SAVED="${root}/build/portable/saved")
target_link_libraries(portable_test PRIVATE gridreach_internal gmock_main rapidcheck)
