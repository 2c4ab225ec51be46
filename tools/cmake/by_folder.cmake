# Parsing headers is most of the time that a small file takes to compile or to lint, so each folder's
# files are compiled as one. With -DCMAKE_UNITY_BUILD=OFF they are compiled one by one, from
# precompiled headers, which is quicker after a small edit.
function(gridreach_compile_by_folder target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(
      ${target} PRIVATE <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <absl/status/statusor.h>
      <absl/strings/str_cat.h> <algorithm> <filesystem> <functional> <map> <mutex> ${ARGN})
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # Clang's analyzer looks into included sources only from a file with this word in its name.
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
  endforeach()
endfunction()
