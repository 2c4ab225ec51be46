add_executable(gridreach_fuzzer fuzzer.cc targets.cc)
target_include_directories(gridreach_fuzzer PRIVATE ..)
target_link_libraries(gridreach_fuzzer PRIVATE gridreach_internal)
target_link_options(gridreach_fuzzer PRIVATE -fsanitize=fuzzer)
