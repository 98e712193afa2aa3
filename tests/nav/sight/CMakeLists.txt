throng_test(sight
  SOURCES triangle_tree_test.cpp
  LINK throng_nav)
