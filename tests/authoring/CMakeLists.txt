throng_test(authoring
  SOURCES charts_test.cpp descriptions_test.cpp
  LINK throng_authoring throng_test_busy_world pugixml::pugixml)

# Debian's packages are for its own interpreter, which need not be the first on the path.
find_program(THRONG_PYTHON python3 HINTS /usr/bin NO_CACHE)
add_test(NAME "authoring: other programs read the schema and the charts"
  COMMAND ${THRONG_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/readers_test.py $<TARGET_FILE:throng>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties("authoring: other programs read the schema and the charts" PROPERTIES
  LABELS authoring
  ENVIRONMENT THRONG_CACHE=${PROJECT_BINARY_DIR}/test-cache)
