target_sources(throng_nav PRIVATE
  cluster.cpp connections.cpp cutting.cpp detour_mesh.cpp funnel.cpp ground.cpp mesh.cpp patch.cpp
  picture.cpp polygon.cpp query.cpp tile_reader.cpp)
