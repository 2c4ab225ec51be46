find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(gridreach_cli ${sources})
set_target_properties(gridreach_cli PROPERTIES OUTPUT_NAME gridreach)
target_link_libraries(gridreach_cli PRIVATE gridreach_internal CLI11::CLI11
                                            nlohmann_json::nlohmann_json)
