add_library(throng_test_main STATIC main.cpp folders.cpp)
target_include_directories(throng_test_main PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(throng_test_main PUBLIC Catch2::Catch2 throng_content)
set_source_files_properties(folders.cpp PROPERTIES
  COMPILE_DEFINITIONS THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising Catch2's own code takes longer than it could ever save.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
