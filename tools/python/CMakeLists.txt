find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 3 CONFIG REQUIRED) # Version 2.10 returns wrong arrays with NumPy 2.

file(GLOB sources CONFIGURE_DEPENDS *.cc)
pybind11_add_module(_core NO_EXTRAS ${sources})
target_link_libraries(_core PRIVATE gridreach::gridreach)
gridreach_compile_by_folder(_core <pybind11/numpy.h>)

if(SKBUILD)
  install(TARGETS _core DESTINATION gridreach)
  install(TARGETS gridreach_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  # The build's tools/python is then a PYTHONPATH that has the whole package.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY gridreach)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/gridreach)
  file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS gridreach/*.py gridreach/*.pyi gridreach/*.typed)
  foreach(module ${modules})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module} SYMBOLIC)
  endforeach()
endif()
