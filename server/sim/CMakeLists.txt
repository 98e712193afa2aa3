throng_library(sim
  SOURCES ballistics.cpp border_check.cpp combat_check.cpp combat_inputs.cpp documents.cpp
          fixture_inputs.cpp fixtures.cpp includes.cpp inheritance.cpp inputs.cpp instances.cpp
          load.cpp map_source.cpp mind_check.cpp mind_inputs.cpp motion_inputs.cpp order_inputs.cpp
          path_answer.cpp politics.cpp population.cpp population_bodies.cpp probe.cpp refusal.cpp
          reload.cpp renumbering.cpp resolve.cpp rouser.cpp rules.cpp settling.cpp simulation.cpp
          spawn_areas.cpp spawn_reader.cpp spawners.cpp squad_reader.cpp squads.cpp staff.cpp
          state.cpp state_check.cpp tactics_check.cpp tactics_inputs.cpp threat_inputs.cpp
          transfer_combat.cpp transfer_creatures.cpp transfer_placed.cpp transfer_tactics.cpp
          tree_linker.cpp vacancies.cpp world.cpp world_file.cpp world_phases.cpp zone_reader.cpp
          zones.cpp
          battle/afflictions.cpp battle/casts.cpp battle/clockwork.cpp battle/evasion.cpp
          battle/hits.cpp battle/provocation.cpp battle/strikes.cpp
          border/arrivals.cpp border/border.cpp border/deeds.cpp border/departures.cpp
          border/exporter.cpp border/likeness.cpp border/mirrors.cpp border/parcel.cpp
          border/parties.cpp border/rebirth.cpp border/redirection.cpp border/sifting.cpp
  PUBLIC throng_mind)

# Two units and not one, so that two cores can share them.
file(GLOB sources *.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP sim)
file(GLOB sources battle/*.cpp border/*.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP battle_and_border)
set_target_properties(throng_sim PROPERTIES UNITY_BUILD_MODE GROUP)
