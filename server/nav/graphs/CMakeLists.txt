target_sources(throng_nav PRIVATE
  bit_lines.cpp cell_tree.cpp components.cpp corner_graph.cpp domains.cpp grid.cpp grid_search.cpp
  jump_search.cpp lattice.cpp scenario_file.cpp straight_walk.cpp visibility_search.cpp
  wall_corner.cpp waypoint_graph.cpp waypoint_search.cpp waypoints.cpp)
