throng_library(nav
  SOURCES fingerprint.cpp
  PUBLIC throng_content
  PRIVATE recast::Recast recast::Detour PkgConfig::stb)

add_subdirectory(levels)
add_subdirectory(sight)
add_subdirectory(baking)
add_subdirectory(mesh)
add_subdirectory(paths)

add_subdirectory(graphs)
add_subdirectory(atlas)
