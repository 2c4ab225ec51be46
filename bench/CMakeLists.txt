find_package(benchmark REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc peers/*.cc)
add_executable(gridreach_bench ${sources})
add_dependencies(gridreach_bench gridreach_cli)

target_include_directories(gridreach_bench PRIVATE .)
target_compile_definitions(gridreach_bench PRIVATE GRIDREACH_BINARY="$<TARGET_FILE:gridreach_cli>"
                                                   GRIDREACH_SOURCE="${PROJECT_SOURCE_DIR}")
gridreach_compile_by_folder(gridreach_bench <benchmark/benchmark.h>)
target_link_libraries(gridreach_bench PRIVATE gridreach_internal gridreach_c benchmark::benchmark Boost::headers)

# Debian's libopencv-imgproc-dev has no CMake package of its own.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC)
  target_compile_definitions(gridreach_bench PRIVATE GRIDREACH_HAVE_OPENCV)
  target_include_directories(gridreach_bench SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
  target_link_libraries(gridreach_bench PRIVATE ${OPENCV_CORE} ${OPENCV_IMGPROC})
endif()

# GDAL's own time to read a raster. It is a program of its own, so that nothing else here loads GDAL.
if(TARGET gridreach_gdal)
  find_package(GDAL CONFIG REQUIRED)
  add_executable(gdal_read programs/gdal_read.cc)
  target_link_libraries(gdal_read PRIVATE GDAL::GDAL)
  add_dependencies(gridreach_bench gdal_read)
endif()

# clang-tidy looks for its settings above the file that it is given, which is in the build folder.
configure_file(.clang-tidy .clang-tidy COPYONLY)
