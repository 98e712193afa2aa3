target_sources(throng_nav PRIVATE box_tree.cpp sphere_sweep.cpp triangle_tree.cpp)
