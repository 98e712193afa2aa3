throng_test(debug
  SOURCES comparison_test.cpp portrait_test.cpp why_test.cpp
  LINK throng_debug throng_test_busy_world)
