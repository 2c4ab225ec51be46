# gridreach.wasm: the C API as a WebAssembly module, with no generated JavaScript. `build` runs it.
cmake_minimum_required(VERSION 3.25)
project(gridreach_wasm LANGUAGES C CXX)

# All is compiled for size, but for the folders where a path spends its time.
set(fast_folders angles graph network sparse spatial)
set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-fwasm-exceptions -msimd128)
set(GRIDREACH_THREADS OFF)
add_subdirectory(../standalone standalone)
set_target_properties(gridreach_core gridreach_c_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(gridreach_c_objects PRIVATE -O2)
foreach(target gridreach_core gridreach_app gridreach_c_objects format_libraries)
  target_compile_options(${target} PRIVATE -flto -fvisibility=hidden)
endforeach()
get_target_property(core_folder gridreach_core BINARY_DIR)
foreach(folder ${fast_folders})
  set(unity_source ${core_folder}/CMakeFiles/gridreach_core.dir/Unity/unity_UnifiedSource_${folder}_cxx.cxx)
  set_source_files_properties(${unity_source} TARGET_DIRECTORY gridreach_core PROPERTIES COMPILE_OPTIONS -O3)
endforeach()
# It keeps fmt from using locales, whose code is big.
target_compile_definitions(gridreach_app PRIVATE FMT_STATIC_THOUSANDS_SEPARATOR=0)

add_executable(gridreach_wasm bridge.cc)
set_target_properties(gridreach_wasm PROPERTIES OUTPUT_NAME gridreach SUFFIX .wasm)
target_link_libraries(gridreach_wasm PRIVATE gridreach_c_objects)
set(exports ${GRIDREACH_C_NAMES} malloc free)
list(REMOVE_ITEM exports gr_watch)
list(JOIN exports ",_" exports)
target_link_options(
  gridreach_wasm PRIVATE -Oz -fwasm-exceptions -Wno-version-check --no-entry -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=_${exports} -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=8MB -sSTACK_SIZE=1MB
  -Wl,--stack-first)
