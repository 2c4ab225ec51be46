find_package(absl REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
file(GLOB headers CONFIGURE_DEPENDS include/gridreach/*.h)

add_library(gridreach STATIC ${sources})
add_library(gridreach::gridreach ALIAS gridreach)
target_sources(gridreach PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_features(gridreach PUBLIC cxx_std_20)
target_compile_definitions(gridreach PRIVATE GRIDREACH_VERSION="${PROJECT_VERSION}")
# No fused multiply-add, so that lengths and positions print the same on every processor.
target_compile_options(gridreach PRIVATE -ffp-contract=off -fno-semantic-interposition)
target_include_directories(gridreach PRIVATE . ${RAPIDJSON_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
gridreach_compile_by_folder(gridreach)
set_target_properties(gridreach PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(
  gridreach
  PUBLIC absl::flat_hash_set absl::status absl::statusor
  PRIVATE absl::btree
          absl::cleanup
          absl::flat_hash_map
          absl::strings
          $<BUILD_INTERFACE:Boost::headers>
          $<BUILD_INTERFACE:fmt::fmt-header-only>
          PNG::PNG
          pugixml::pugixml
          Threads::Threads
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>
          ZLIB::ZLIB)

# The library with its private headers, for this project's own tests and benchmarks.
add_library(gridreach_internal INTERFACE)
target_include_directories(gridreach_internal INTERFACE .)
target_link_libraries(gridreach_internal INTERFACE gridreach absl::strings)
