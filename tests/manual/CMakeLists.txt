# Runs every command and example in the Markdown pages and in --help.
find_program(THRONG_PYTHON python3 HINTS /usr/bin NO_CACHE)
foreach(part code content pages shell)
  add_test(NAME "manual: ${part}"
    COMMAND ${THRONG_PYTHON} -B -m unittest test_${part}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties("manual: ${part}" PROPERTIES
    LABELS manual
    ENVIRONMENT "THRONG_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER};PYTHONPATH=../support")
endforeach()
# It builds these libraries in place, as their own tests do.
set_tests_properties("manual: code" PROPERTIES RESOURCE_LOCK "python;typescript")
