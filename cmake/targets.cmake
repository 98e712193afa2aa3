# The kinds of target that the project is made of.

# throng_library(NAME SOURCES ... PUBLIC ... PRIVATE ...) makes throng_NAME, a folder of server/.
function(throng_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(throng_${name} STATIC ${arg_SOURCES})
  target_include_directories(throng_${name} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(throng_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# throng_test(NAME SOURCES ... LINK ... [ALONE]) makes NAME_tests. Each Catch2 case is one CTest
# test, with the label NAME. With ALONE, no other test runs beside one.
function(throng_test name)
  cmake_parse_arguments(arg "ALONE" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE throng_test_main ${arg_LINK})
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: "
    PROPERTIES LABELS ${name}
               RUN_SERIAL ${arg_ALONE}
               ENVIRONMENT THRONG_CACHE=${PROJECT_BINARY_DIR}/test-cache
               SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

# throng_embed(OUTPUT FILES ...) writes, for each file of navdata/, a line `{"name", "text"},` to
# OUTPUT, for a source file to include in an array. It runs at configure time, so that linters see
# the result, and again whenever one of the files changes.
function(throng_embed output)
  set(lines "")
  foreach(name ${ARGN})
    set(path ${PROJECT_SOURCE_DIR}/navdata/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(APPEND lines "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(WRITE ${output}.new "${lines}")
  file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
endfunction()
