throng_test(graphs
  SOURCES changes_test.cpp grid_search_test.cpp grid_test.cpp maps.cpp scenario_file_test.cpp
          visibility_test.cpp waypoints_test.cpp
  LINK throng_nav throng_test_folders)
