target_sources(throng_nav PRIVATE
  estimate.cpp gate_search.cpp hierarchy.cpp mesh_search.cpp straightener.cpp wavefront.cpp)
