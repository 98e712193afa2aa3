throng_test(mesh
  SOURCES query_test.cpp
  LINK throng_test_scenario recast::Detour)
