target_sources(throng_nav PRIVATE box_tree.cpp triangle_tree.cpp)
