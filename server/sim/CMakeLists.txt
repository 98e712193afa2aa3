throng_library(sim
  SOURCES ballistics.cpp motion_inputs.cpp
          documents.cpp fixture_inputs.cpp fixtures.cpp inheritance.cpp inputs.cpp load.cpp
          map_source.cpp mind_check.cpp mind_inputs.cpp population.cpp probe.cpp refusal.cpp
          reload.cpp renumbering.cpp resolve.cpp rules.cpp simulation.cpp spawn_areas.cpp squads.cpp
          state_check.cpp transfer_creatures.cpp transfer_placed.cpp world.cpp world_file.cpp
  PUBLIC throng_combat throng_mind)
