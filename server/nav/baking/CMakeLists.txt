target_sources(throng_nav PRIVATE
  bake.cpp bake_cache.cpp map_file.cpp tile_bake.cpp tile_data.cpp)
