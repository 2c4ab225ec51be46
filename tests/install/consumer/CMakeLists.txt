cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GRIDREACH_URL)
  include(FetchContent)
  FetchContent_Declare(gridreach GIT_REPOSITORY ${GRIDREACH_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gridreach)
else()
  find_package(gridreach ${GRIDREACH_VERSION} EXACT REQUIRED ${COMPONENTS})
endif()

# Every object is linked, which shows that a library calls nothing in those above it.
foreach(name core io)
  if(TARGET gridreach::${name})
    add_executable(${name} ${name}.cc)
    target_link_libraries(${name} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,gridreach::${name}>)
  endif()
endforeach()

if(TARGET gridreach::gridreach)
  add_executable(consumer main.cc)
  target_link_libraries(consumer PRIVATE gridreach::gridreach)
endif()
