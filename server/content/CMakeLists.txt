throng_library(content
  SOURCES compile.cpp diagnostics.cpp embedded.cpp expression.cpp fields.cpp files.cpp
          functions.cpp key_census.cpp node.cpp output_file.cpp parser.cpp skill_table.cpp
          tokens.cpp tree_xml.cpp tree_xml_builtins.cpp tree_xml_elements.cpp
          tree_xml_nodes.cpp tree_xml_values.cpp
  PUBLIC throng_core
  PRIVATE PkgConfig::yaml pugixml::pugixml)

throng_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.inc stock/brains.yaml demo/world.yaml
  demo/dungeon.yaml
  starter/world.yaml starter/world.test.yaml)
target_include_directories(throng_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
