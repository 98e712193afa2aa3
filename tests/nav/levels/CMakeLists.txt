throng_test(levels
  SOURCES areas_test.cpp bake_test.cpp cell_map_test.cpp damage_test.cpp gltf_test.cpp
          height_map_test.cpp map_file_test.cpp obj_test.cpp public_levels_test.cpp
  LINK throng_test_samples recast::Detour)

add_library(throng_test_samples STATIC samples.cpp)
target_link_libraries(throng_test_samples PUBLIC throng_test_scenario PkgConfig::stb
                                                 meshoptimizer::meshoptimizer Boost::boost)
