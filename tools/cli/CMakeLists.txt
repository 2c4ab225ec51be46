find_package(CLI11 REQUIRED)

add_executable(gridreach_cli main.cc terminal.cc)
set_target_properties(gridreach_cli PROPERTIES OUTPUT_NAME gridreach)
target_link_libraries(gridreach_cli PRIVATE gridreach::gridreach gridreach_viewer CLI11::CLI11)
# It runs once, so its size and its time to compile count for more than its speed.
target_compile_options(gridreach_cli PRIVATE -O1)
gridreach_compile_by_folder(gridreach_cli)

# Loading some forty shared libraries would take longer than most answers do. So their archives come
# first, where the system has them, and the linker drops those that are then not needed.
if(GRIDREACH_STATIC_CLI AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_library(ABSL_ARCHIVE libabsl_status.a)
  cmake_path(GET ABSL_ARCHIVE PARENT_PATH folder)
  file(GLOB archives ${folder}/libabsl_*.a ${folder}/libpng16.a ${folder}/libpugixml.a ${folder}/libyaml-cpp.a
       ${folder}/libz.a)
  target_link_libraries(gridreach_cli PRIVATE -Wl,--start-group $<TARGET_FILE:gridreach_app> $<TARGET_FILE:gridreach_io>
                                              $<TARGET_FILE:gridreach_core> ${archives} -Wl,--end-group)
  target_link_options(gridreach_cli PRIVATE -Wl,--as-needed -static-libstdc++ -static-libgcc)
endif()
