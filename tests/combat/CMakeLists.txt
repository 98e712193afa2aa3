throng_test(combat
  SOURCES chaos_test.cpp reading_test.cpp reloading_test.cpp siege_test.cpp spawning_test.cpp
  LINK throng_test_scenario)
