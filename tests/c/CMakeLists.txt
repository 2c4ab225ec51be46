# Programs in C, which know only the header and the shared library.

set(CMAKE_C_STANDARD 99)
foreach(name api save_indexes)
  add_executable(c_${name} ${name}.c)
  target_link_libraries(c_${name} PRIVATE gridreach::c m)
  target_compile_options(c_${name} PRIVATE -Wall -Wextra -Wpedantic -Werror)
endforeach()
add_test(NAME C.Api COMMAND c_api)

# The library exports the functions of its header, and nothing else.
if(NOT WIN32)
  set(names ${GRIDREACH_C_NAMES})
  list(SORT names)
  list(JOIN names "\n" lines)
  add_test(NAME C.Exports COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${CMAKE_NM} --dynamic --defined-only
                                  --format=just-symbols $<TARGET_FILE:gridreach_c>)
  set_tests_properties(C.Exports PROPERTIES PASS_REGULAR_EXPRESSION "^${lines}\n$")
endif()
