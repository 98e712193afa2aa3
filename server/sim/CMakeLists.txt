throng_library(sim
  SOURCES documents.cpp fixture_inputs.cpp fixtures.cpp inheritance.cpp inputs.cpp mind_check.cpp mind_inputs.cpp resolve.cpp squads.cpp load.cpp map_source.cpp
          population.cpp probe.cpp refusal.cpp rules.cpp simulation.cpp spawn_areas.cpp
          state_check.cpp world.cpp world_file.cpp
  PUBLIC throng_combat throng_mind)
