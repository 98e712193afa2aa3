throng_library(nav
  SOURCES fingerprint.cpp
  PUBLIC throng_content
  PRIVATE recast::Recast recast::Detour PkgConfig::stb)

set_target_properties(throng_nav PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(folder levels baking sight mesh paths graphs atlas terrain)
  add_subdirectory(${folder})
  file(GLOB sources ${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
