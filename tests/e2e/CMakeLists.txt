throng_test(e2e
  SOURCES authoring_test.cpp bad_input_test.cpp bake_test.cpp path_test.cpp program.cpp
          reload_test.cpp run_test.cpp scenario_test.cpp serve_test.cpp
  LINK throng_replay nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests throng)
set_source_files_properties(program.cpp PROPERTIES
  COMPILE_DEFINITIONS THRONG_PROGRAM="${PROJECT_BINARY_DIR}/throng")
