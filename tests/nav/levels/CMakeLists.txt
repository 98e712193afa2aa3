throng_test(levels
  SOURCES bake_test.cpp cell_map_test.cpp map_file_test.cpp obj_test.cpp
  LINK throng_test_scenario recast::Detour PkgConfig::stb)
