# The components are core, io and app, and each brings those before it. With none named, it gives all
# that were installed. The libraries are static, so their users link with what they use.

include(CMakeFindDependencyMacro)

set(gridreach_wanted ${gridreach_FIND_COMPONENTS})
if(NOT gridreach_wanted)
  set(gridreach_wanted @GRIDREACH_LIBRARY@)
endif()

find_dependency(absl)
if(@GRIDREACH_THREADS@)
  find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/gridreach-core.cmake)

if(gridreach_wanted MATCHES "io|app" AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/gridreach-io.cmake)
  find_dependency(PNG)
  find_dependency(pugixml)
  find_dependency(yaml-cpp)
  find_dependency(ZLIB)
  include(${CMAKE_CURRENT_LIST_DIR}/gridreach-io.cmake)
endif()
if(gridreach_wanted MATCHES "app")
  include(${CMAKE_CURRENT_LIST_DIR}/gridreach-app.cmake OPTIONAL)
endif()

foreach(gridreach_part IN LISTS gridreach_FIND_COMPONENTS)
  if(TARGET gridreach::${gridreach_part})
    set(gridreach_${gridreach_part}_FOUND TRUE)
  elseif(gridreach_FIND_REQUIRED_${gridreach_part})
    set(gridreach_FOUND FALSE)
    set(gridreach_NOT_FOUND_MESSAGE "This installation has no library called '${gridreach_part}'")
  endif()
endforeach()
