cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GRIDREACH_URL)
  include(FetchContent)
  FetchContent_Declare(gridreach GIT_REPOSITORY ${GRIDREACH_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gridreach)
else()
  find_package(gridreach ${GRIDREACH_VERSION} EXACT REQUIRED)
endif()

add_executable(consumer main.cc)
target_link_libraries(consumer PRIVATE gridreach::gridreach)
