# The core and the C API with nothing from the target's system but its C and C++ libraries: for
# WebAssembly, Windows and other cross builds. PACKAGES is where `fetch` has unpacked abseil,
# libpng1.6, pugixml and zlib. There are no files but those in memory, and no ROS or GDAL formats.
cmake_minimum_required(VERSION 3.25)
project(gridreach_standalone LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)

set(ABSL_PROPAGATE_CXX_STD ON)
add_subdirectory(${PACKAGES}/abseil abseil EXCLUDE_FROM_ALL SYSTEM)

# These are only headers, so the machine's own serve. The rest of its folder must stay out of sight.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name boost fmt stb xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
# RapidJSON 1.1 has an unused operator that assigns to a constant, which Clang 19 and later refuse.
file(COPY /usr/include/rapidjson DESTINATION ${headers} PATTERN document.h EXCLUDE)
file(READ /usr/include/rapidjson/document.h document)
string(REPLACE "{ s = rhs.s; length = rhs.length; }" "= delete;" document "${document}")
file(GENERATE OUTPUT ${headers}/rapidjson/document.h CONTENT "${document}")
add_library(Boost::headers INTERFACE IMPORTED GLOBAL)
target_include_directories(Boost::headers INTERFACE ${headers})
file(CONFIGURE OUTPUT boost/BoostConfig.cmake CONTENT "")
file(CONFIGURE OUTPUT boost/BoostConfigVersion.cmake CONTENT "set(PACKAGE_VERSION_COMPATIBLE ON)")
set(Boost_DIR ${CMAKE_CURRENT_BINARY_DIR}/boost)

# The core needs none of these.
foreach(name absl fmt PNG pugixml yaml-cpp ZLIB)
  set(CMAKE_DISABLE_FIND_PACKAGE_${name} ON)
endforeach()
set(GRIDREACH_LIBRARY core)
set(GRIDREACH_MMAP OFF)
add_subdirectory(${root} gridreach)

set(zlib adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
list(TRANSFORM zlib PREPEND ${PACKAGES}/zlib/)
file(GLOB png ${PACKAGES}/libpng1.6/png*.c)
list(FILTER png EXCLUDE REGEX pngtest)
configure_file(${PACKAGES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h COPYONLY)
add_library(format_libraries STATIC EXCLUDE_FROM_ALL ${zlib} ${png} ${PACKAGES}/pugixml/src/pugixml.cpp)
target_include_directories(format_libraries SYSTEM PUBLIC ${headers} ${PACKAGES}/zlib ${PACKAGES}/libpng1.6
                                                          ${PACKAGES}/pugixml/src)
target_compile_options(format_libraries PRIVATE -w)
target_compile_definitions(format_libraries PUBLIC FMT_HEADER_ONLY PNG_ARM_NEON_OPT=0 PUGIXML_NO_XPATH)

# All the layers above the core, but for the system's files.
set(sources no_system_files.cc)
foreach(folder formats requests store text)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${root}/engine/${folder}/*.cc)
  list(APPEND sources ${found})
endforeach()
add_library(gridreach_app STATIC EXCLUDE_FROM_ALL ${sources})
gridreach_compile_by_folder(gridreach_app)
target_compile_definitions(gridreach_app PRIVATE GRIDREACH_NO_YAML)
target_compile_options(gridreach_app PRIVATE -ffp-contract=off)
target_link_libraries(gridreach_app PUBLIC gridreach_core PRIVATE gridreach_internal format_libraries)

add_subdirectory(${root}/tools/c c EXCLUDE_FROM_ALL)
