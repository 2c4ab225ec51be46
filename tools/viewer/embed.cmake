# Writes OUTPUT, the source of assets.h's function, with the bytes of FILES in it.

set(code "#include \"assets.h\"\n\nstd::string_view gridreach::viewer::Asset(std::string_view name) {\n")
foreach(file ${FILES})
  cmake_path(GET file FILENAME name)
  string(REPLACE ".min." "." name ${name})
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${hex}")
  string(APPEND code "  if (name == \"${name}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return {};\n}\n")
