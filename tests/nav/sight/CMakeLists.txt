throng_test(sight
  SOURCES sphere_sweep_test.cpp triangle_tree_test.cpp
  LINK throng_nav)
