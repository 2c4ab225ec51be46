# The core's tests, and those of the C API, for another platform. `run` builds them. For i686 that is
# as unlike the usual build as can be: Clang with libc++, 32-bit sizes, no threads and no mmap.
cmake_minimum_required(VERSION 3.25)
project(gridreach_portable LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(${root}/tools/standalone standalone)
add_subdirectory(${PACKAGES}/rapidcheck rapidcheck EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
add_subdirectory(${root}/tests/c c)

# Every test file that needs no file and no request.
file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/*/*_test.cc)
foreach(test ${tests})
  file(STRINGS ${test} needs_more REGEX "support/files.h|\"requests/")
  if(needs_more OR test MATCHES "/tests/(c|requests)/")
    list(REMOVE_ITEM tests ${test})
  endif()
endforeach()
file(GLOB support CONFIGURE_DEPENDS ${root}/tests/support/*.cc)
list(FILTER support EXCLUDE REGEX "/files.cc$")

if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  list(APPEND tests sizes.cc)
endif()
add_executable(portable_test ${tests} ${support})
gridreach_compile_by_folder(portable_test)
target_include_directories(portable_test PRIVATE ${root}/tests)
target_compile_definitions(portable_test PRIVATE GRIDREACH_SAVED="${PROJECT_BINARY_DIR}/saved")
target_link_libraries(portable_test PRIVATE gridreach_app gridreach_internal gmock_main rapidcheck)
