# The library is static, so its users link with what it uses. Only Abseil shows in its headers.

include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(PNG)
find_dependency(pugixml)
find_dependency(Threads)
find_dependency(yaml-cpp)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/gridreach-targets.cmake)
