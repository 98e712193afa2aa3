throng_test(soak
  SOURCES brains.cpp commands.cpp invariants.cpp soak_test.cpp worlds.cpp
  LINK throng_test_scenario)
