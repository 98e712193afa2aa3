throng_test(tactics
  SOURCES activity_test.cpp examples_test.cpp faults_test.cpp influence_test.cpp layers_test.cpp
          squads_test.cpp terrain_test.cpp
  LINK throng_test_scenario hwy::hwy)
