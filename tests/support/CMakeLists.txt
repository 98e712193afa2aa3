add_library(throng_test_folders STATIC folders.cpp)
target_include_directories(throng_test_folders PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(throng_test_folders PUBLIC throng_content)
target_compile_definitions(throng_test_folders PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(throng_test_main STATIC main.cpp)
target_link_libraries(throng_test_main PUBLIC Catch2::Catch2 throng_test_folders)
# Optimising Catch2's own code takes longer than it could ever save.
target_compile_options(throng_test_main PRIVATE -O0)

add_library(throng_test_scenario STATIC realm.cpp scenario.cpp)
target_link_libraries(throng_test_scenario PUBLIC throng_replay throng_test_folders)
