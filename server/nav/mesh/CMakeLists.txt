target_sources(throng_nav PRIVATE
  detour_mesh.cpp funnel.cpp mesh.cpp picture.cpp query.cpp)
