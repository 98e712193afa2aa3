# cmake -DOUTPUT=FILE [-DFOLDER=DIR] -P embed_viewer.cmake writes a source file that holds the
# viewer's bundle in DIR, or with no DIR holds nothing.

set(arrays "")
set(cases "")
if(FOLDER)
  foreach(name index.html viewer.js viewer.css)
    string(MAKE_C_IDENTIFIER ${name} array)
    file(READ ${FOLDER}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND arrays "constexpr char ${array}[] = \"${escaped}\";\n")
    string(APPEND cases "  if (name == \"${name}\") return {${array}, sizeof ${array} - 1};\n")
  endforeach()
endif()
file(WRITE ${OUTPUT} "#include <string_view>
namespace throng::net {
${arrays}std::string_view viewer_file([[maybe_unused]] std::string_view name) {
${cases}  return {};
}
}
")
