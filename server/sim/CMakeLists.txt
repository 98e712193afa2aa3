throng_library(sim
  SOURCES documents.cpp fixture_inputs.cpp fixtures.cpp inputs.cpp load.cpp map_source.cpp
          population.cpp probe.cpp refusal.cpp rules.cpp simulation.cpp spawn_areas.cpp
          state_check.cpp world.cpp world_file.cpp
  PUBLIC throng_combat throng_mind)
