throng_test(nav
  SOURCES bake_test.cpp map_file_test.cpp obj_test.cpp query_test.cpp
  LINK throng_test_scenario recast::Detour PkgConfig::stb)
