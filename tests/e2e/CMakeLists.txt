throng_test(e2e
  SOURCES authoring_test.cpp bad_input_test.cpp bake_test.cpp debugging_test.cpp
          limits_test.cpp operations_test.cpp path_test.cpp reload_test.cpp run_test.cpp
          saved_files_test.cpp scenario_test.cpp serve_test.cpp soak_test.cpp time_travel_test.cpp
  LINK throng::client throng_replay throng_test_program)

add_library(throng_test_program STATIC program.cpp)
target_link_libraries(throng_test_program PUBLIC throng_test_folders nlohmann_json::nlohmann_json)
string(FIND "${CMAKE_CXX_FLAGS}" "-fsanitize=" sanitizer_at)
target_compile_definitions(throng_test_program PRIVATE
  THRONG_PROGRAM="${PROJECT_BINARY_DIR}/throng"
  THRONG_CAN_CAP_MEMORY=$<IF:$<EQUAL:${sanitizer_at},-1>,true,false>)
add_dependencies(throng_test_program throng)
