# The snapshot encoder. It stands on core and proto alone, so that it can be tried without a world.
throng_library(snapshot
  SOURCES entity_state.cpp framing.cpp segments.cpp snapshots.cpp stage.cpp versions.cpp
  PUBLIC throng_core throng_proto)
set_source_files_properties(versions.cpp PROPERTIES
  COMPILE_DEFINITIONS THRONG_RELEASE="${PROJECT_VERSION}")

# Of sim it uses only the plain structs of commands.hpp, which need no library.
throng_library(wire
  SOURCES border_commands.cpp combat_commands.cpp command_lines.cpp commands.cpp events.cpp
          layers.cpp mind_commands.cpp packages.cpp tables.cpp
  PUBLIC throng_snapshot
  PRIVATE throng_content nlohmann_json::nlohmann_json)
