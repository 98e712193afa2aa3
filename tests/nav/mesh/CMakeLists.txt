throng_test(mesh
  SOURCES cutting_test.cpp query_test.cpp search_test.cpp
  LINK throng_test_scenario recast::Detour)
