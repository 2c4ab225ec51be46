# The module that reads and writes GIS files. GDAL takes longer to load than most answers take, so no
# library links it: engine/system loads this when such a file is named.

add_library(gridreach_gdal MODULE file.cc geometry.cc geotiff.cc module.cc offline_thread.cc)
set_target_properties(gridreach_gdal PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_features(gridreach_gdal PRIVATE cxx_std_20)
target_include_directories(gridreach_gdal PRIVATE .. ../include)
target_link_libraries(gridreach_gdal PRIVATE GDAL::GDAL absl::statusor)
target_link_options(gridreach_gdal PRIVATE -Wl,--as-needed)
gridreach_compile_by_folder(gridreach_gdal)
add_dependencies(gridreach_app gridreach_gdal)

# The command and Python find it from where they are. Another project's programs get a run path.
target_link_options(gridreach_app INTERFACE
                    $<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/gridreach>)
if(NOT PROJECT_IS_TOP_LEVEL)
  target_link_options(gridreach_app INTERFACE $<BUILD_INTERFACE:LINKER:-rpath,${PROJECT_BINARY_DIR}>)
endif()
if(SKBUILD)
  install(TARGETS gridreach_gdal DESTINATION gridreach)
  install(TARGETS gridreach_gdal DESTINATION ${SKBUILD_DATA_DIR}/${CMAKE_INSTALL_LIBDIR}/gridreach)
elseif(GRIDREACH_PYTHON)
  set(package ${PROJECT_BINARY_DIR}/tools/python/gridreach)
  file(MAKE_DIRECTORY ${package})
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/gridreach_gdal.so ${package}/gridreach_gdal.so SYMBOLIC)
endif()
