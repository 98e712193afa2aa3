target_sources(throng_nav PRIVATE
  areas.cpp bake.cpp bake_cache.cpp cell_bake.cpp diagnosis.cpp map_file.cpp recast_tile.cpp
  source_record.cpp tile_bake.cpp tile_data.cpp)
