target_sources(throng_nav PRIVATE
  cell_map.cpp generate.cpp level.cpp obj.cpp shapes.cpp town.cpp triangulate.cpp valley.cpp)
