throng_test(zones
  SOURCES crossing_test.cpp debugging_test.cpp federation.cpp letters_test.cpp mirroring_test.cpp
          splitting_test.cpp turmoil_test.cpp
  LINK throng_debug throng_test_busy_world throng_wire)
