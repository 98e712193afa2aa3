# Each scenario file of the project is one CTest test, with the label `scenario`.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/navdata/*.test.yaml ${CMAKE_CURRENT_SOURCE_DIR}/*.test.yaml)
foreach(file ${files})
  # Files in different folders may share a name, and CTest may run them at once.
  cmake_path(GET file PARENT_PATH folder)
  add_test(NAME "scenario: ${file}"
    COMMAND throng test ${file} --threads 1 --logs ${PROJECT_BINARY_DIR}/test-logs/${folder}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties("scenario: ${file}" PROPERTIES
    LABELS scenario
    ENVIRONMENT THRONG_CACHE=${PROJECT_BINARY_DIR}/test-cache)
endforeach()
