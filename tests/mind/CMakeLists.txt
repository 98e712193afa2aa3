throng_test(mind
  SOURCES actions_test.cpp dozes_test.cpp examples_test.cpp faults_test.cpp machine_test.cpp
          network_test.cpp plain_tree.cpp planner_test.cpp tree_test.cpp
  LINK throng_test_scenario)
