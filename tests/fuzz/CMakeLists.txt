add_library(throng_fuzz_targets STATIC content_targets.cpp log_targets.cpp map_targets.cpp props.cpp
                                       protocol_targets.cpp scenario_targets.cpp stream_targets.cpp
                                       targets.cpp)
target_link_libraries(throng_fuzz_targets PUBLIC throng::client throng_net throng_scenario
                                                 throng_test_busy_world throng_test_samples)

throng_test(fuzz
  SOURCES targets_test.cpp
  LINK throng_fuzz_targets)

# Every build compiles the driver, but only the preset `fuzz` has what it links to.
add_library(throng_fuzz_driver OBJECT driver.cpp)
target_link_libraries(throng_fuzz_driver PUBLIC throng_fuzz_targets)
if(THRONG_FUZZ)
  add_executable(throng_fuzz)
  target_link_libraries(throng_fuzz PRIVATE throng_fuzz_driver)
  target_link_options(throng_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(throng_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
