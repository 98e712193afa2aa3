target_sources(throng_nav PRIVATE
  atlas.cpp charting.cpp features.cpp line_of_sight.cpp locate.cpp path_finder.cpp)
