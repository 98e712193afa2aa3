throng_library(content
  SOURCES diagnostics.cpp embedded.cpp expression.cpp fields.cpp files.cpp node.cpp
  PUBLIC throng_core
  PRIVATE PkgConfig::yaml)

throng_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.inc stock/brains.yaml demo/world.yaml)
target_include_directories(throng_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
