find_program(THRONG_PYTHON python3 HINTS /usr/bin NO_CACHE)
add_test(NAME "compat: what each release stored and said still holds"
  COMMAND ${THRONG_PYTHON} -B -m unittest test_releases
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties("compat: what each release stored and said still holds" PROPERTIES
  LABELS compat
  RESOURCE_LOCK python
  ENVIRONMENT "THRONG_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=../support")
