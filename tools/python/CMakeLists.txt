find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 3 CONFIG REQUIRED) # Version 2.10 returns wrong arrays with NumPy 2.

file(GLOB sources CONFIGURE_DEPENDS *.cc)
pybind11_add_module(_core NO_EXTRAS ${sources})
target_link_libraries(_core PRIVATE gridreach_internal)

if(SKBUILD)
  install(TARGETS _core DESTINATION gridreach)
  install(TARGETS gridreach_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
