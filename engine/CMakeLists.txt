# Three libraries, each on the one before. A folder is part of the core unless it is listed here.
set(io_folders "formats|store|text")
set(app_folders "requests|system")

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
file(GLOB headers CONFIGURE_DEPENDS include/gridreach/*.h)

# Without this, Boost before 1.81 uses a class that libc++ no longer has.
set(boost_definitions BOOST_NO_CXX98_FUNCTION_BASE=)

# Makes gridreach::NAME from the sources that `mode`, INCLUDE or EXCLUDE, and `folders` choose.
function(add_engine_library name mode folders)
  set(sources ${all_sources})
  list(FILTER sources ${mode} REGEX "^(${folders})/")
  set(target gridreach_${name})
  add_library(${target} STATIC ${sources})
  add_library(gridreach::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE .)
  # No fused multiply-add, so that lengths and positions print the same on every processor.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>
                                           $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  target_link_libraries(${target} PRIVATE absl::btree absl::cleanup absl::flat_hash_map absl::strings
                                          $<BUILD_INTERFACE:Boost::headers>)
  target_compile_definitions(${target} PRIVATE ${boost_definitions})
  gridreach_compile_by_folder(${target})
endfunction()

# The libraries with their private headers, for this project's own tests and benchmarks.
add_library(gridreach_internal INTERFACE)
target_include_directories(gridreach_internal INTERFACE .)
target_compile_definitions(gridreach_internal INTERFACE ${boost_definitions})
target_link_libraries(gridreach_internal INTERFACE gridreach::${GRIDREACH_LIBRARY} absl::strings Boost::headers)

# A project that adds this one may have built Abseil itself.
if(NOT TARGET absl::status)
  find_package(absl REQUIRED)
endif()
find_package(Boost 1.74 CONFIG REQUIRED)

add_engine_library(core EXCLUDE "${io_folders}|${app_folders}|gdal")
target_sources(gridreach_core PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_features(gridreach_core PUBLIC cxx_std_20)
target_compile_definitions(gridreach_core PRIVATE GRIDREACH_VERSION="${PROJECT_VERSION}"
                                                  $<$<BOOL:${GRIDREACH_MMAP}>:GRIDREACH_MMAP>)
target_link_libraries(gridreach_core PUBLIC absl::flat_hash_set absl::status absl::statusor)
if(GRIDREACH_THREADS)
  find_package(Threads REQUIRED)
  target_link_libraries(gridreach_core PRIVATE Threads::Threads)
else()
  target_compile_definitions(gridreach_core PRIVATE GRIDREACH_NO_THREADS)
endif()
if(GRIDREACH_LIBRARY STREQUAL "core")
  return()
endif()

find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_engine_library(io INCLUDE ${io_folders})
target_include_directories(gridreach_io PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(
  gridreach_io
  PUBLIC gridreach_core
  PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> PNG::PNG pugixml::pugixml
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp> ZLIB::ZLIB)
if(GRIDREACH_LIBRARY STREQUAL "io")
  return()
endif()

add_engine_library(app INCLUDE ${app_folders})
target_include_directories(gridreach_app PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(gridreach_app PUBLIC gridreach_io PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>)

target_link_libraries(gridreach_app PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(gridreach_app PRIVATE GRIDREACH_LIBDIR="${CMAKE_INSTALL_LIBDIR}")

option(GRIDREACH_GDAL "Build the module for GIS files, if GDAL is found" ON)
if(GRIDREACH_GDAL AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  find_package(GDAL CONFIG QUIET) # Asked for a version, it would accept no later one.
  if(GDAL_FOUND AND GDAL_VERSION VERSION_GREATER_EQUAL 3.5)
    add_subdirectory(gdal)
  else()
    message(STATUS "GDAL 3.5 or later was not found, so GeoTIFF and other GIS files will be refused")
  endif()
endif()

add_library(gridreach INTERFACE)
add_library(gridreach::gridreach ALIAS gridreach)
target_link_libraries(gridreach INTERFACE gridreach_app)
