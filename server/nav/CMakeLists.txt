throng_library(nav
  SOURCES bake.cpp bake_cache.cpp detour_mesh.cpp fingerprint.cpp funnel.cpp generate.cpp level.cpp
          map_file.cpp mesh.cpp obj.cpp picture.cpp query.cpp shapes.cpp tile_bake.cpp tile_data.cpp
          town.cpp triangulate.cpp valley.cpp
  PUBLIC throng_content
  PRIVATE recast::Recast recast::Detour PkgConfig::stb)
