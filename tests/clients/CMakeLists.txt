# The program, the client libraries and the viewer as their users get them.

add_test(NAME "clients: the program works when it is installed"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
add_test(NAME "clients: the program reads each variable that its deployment files name"
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/deploy/variables ${PROJECT_BINARY_DIR}/throng)
add_test(NAME "clients: C++, installed and found by CMake"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cpp.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
add_test(NAME "clients: TypeScript" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/typescript.sh test)
add_test(NAME "clients: Python" COMMAND ${PROJECT_SOURCE_DIR}/clients/python/scripts/test)
add_test(NAME "clients: the viewer, in Chromium"
  COMMAND ${PROJECT_SOURCE_DIR}/clients/viewer/scripts/test)
set_tests_properties("clients: TypeScript" PROPERTIES RESOURCE_LOCK typescript)
set_tests_properties("clients: Python" PROPERTIES RESOURCE_LOCK python)
# WebGL in software takes every core, which would starve tests that run by the clock.
set_tests_properties("clients: the viewer, in Chromium" PROPERTIES RUN_SERIAL TRUE TIMEOUT 900)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES
  LABELS clients
  ENVIRONMENT "THRONG_PROGRAM=${PROJECT_BINARY_DIR}/throng;THRONG_CACHE=${PROJECT_BINARY_DIR}/test-cache")
