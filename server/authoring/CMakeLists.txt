throng_library(authoring
  SOURCES brain_chart.cpp brain_keys.cpp captions.cpp chart.cpp combat_keys.cpp dot.cpp drawing.cpp
          drawing_machine.cpp drawing_planner.cpp mermaid.cpp palette.cpp plot.cpp reference.cpp
          schema.cpp schema_terms.cpp starter.cpp tactics_keys.cpp task_schema.cpp world_keys.cpp
  PUBLIC throng_sim nlohmann_json::nlohmann_json
  PRIVATE pugixml::pugixml)
# It is mostly tables that are built once, and optimising them takes longer than it could ever save.
target_compile_options(throng_authoring PRIVATE -O0)
