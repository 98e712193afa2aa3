throng_test(motion
  SOURCES arrival_test.cpp avoidance_test.cpp closing_test.cpp crowd_test.cpp doors_test.cpp
          footwork_test.cpp levels_test.cpp navigation_test.cpp paths_test.cpp physics_test.cpp
          shapes_test.cpp
  LINK throng_test_scenario hwy::hwy recast::Detour)
