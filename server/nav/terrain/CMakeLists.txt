target_sources(throng_nav PRIVATE
  plot_flood.cpp plot_search.cpp plot_tile.cpp plots.cpp terrain.cpp vantage.cpp)
