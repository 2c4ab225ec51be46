# The `view` command. It is linked into the one program, so it adds no shared library.

find_package(absl REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_path(LEAFLET_DIR leaflet.css PATHS /usr/share/javascript/leaflet REQUIRED
          DOC "The folder with Leaflet's leaflet.js and leaflet.css")
find_file(LEAFLET_SCRIPT NAMES leaflet.min.js leaflet.js PATHS ${LEAFLET_DIR} NO_DEFAULT_PATH REQUIRED)

file(GLOB page CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT assets.cc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page};${LEAFLET_SCRIPT};${LEAFLET_DIR}/leaflet.css"
          -DOUTPUT=assets.cc -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${page} ${LEAFLET_SCRIPT} ${LEAFLET_DIR}/leaflet.css
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(gridreach_viewer STATIC ${sources} assets.cc)
gridreach_compile_by_folder(gridreach_viewer)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(gridreach_viewer PUBLIC .)
target_link_libraries(gridreach_viewer PUBLIC gridreach::gridreach
                      PRIVATE absl::strings Boost::headers Threads::Threads)
# It only passes bytes along, and this compiles in half the time.
target_compile_options(gridreach_viewer PRIVATE -O1)
