throng_library(sim
  SOURCES ballistics.cpp combat_check.cpp combat_inputs.cpp documents.cpp fixture_inputs.cpp
          fixtures.cpp inheritance.cpp inputs.cpp instances.cpp load.cpp map_source.cpp mind_check.cpp
          mind_inputs.cpp motion_inputs.cpp order_inputs.cpp path_answer.cpp politics.cpp population.cpp probe.cpp
          refusal.cpp reload.cpp renumbering.cpp resolve.cpp rouser.cpp rules.cpp settling.cpp
          simulation.cpp spawn_areas.cpp spawn_reader.cpp spawners.cpp squad_reader.cpp squads.cpp
          staff.cpp state_check.cpp tactics_check.cpp tactics_inputs.cpp threat_inputs.cpp
          transfer_combat.cpp
          transfer_creatures.cpp transfer_placed.cpp transfer_tactics.cpp world.cpp world_file.cpp
          battle/afflictions.cpp battle/casts.cpp battle/clockwork.cpp battle/evasion.cpp
          battle/hits.cpp battle/provocation.cpp battle/strikes.cpp
  PUBLIC throng_mind)
