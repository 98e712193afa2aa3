throng_library(mind
  SOURCES active_tasks.cpp activity.cpp agent.cpp assessment.cpp bearings.cpp blackboard.cpp
          casting.cpp conduct.cpp decide.cpp drill.cpp duties.cpp engagement.cpp escape.cpp
          forethought.cpp frame.cpp groups.cpp lifetime.cpp network.cpp orders.cpp outline.cpp
          plan_search.cpp planning.cpp post.cpp safetensors.cpp saved_layers.cpp sightings.cpp
          stations.cpp steering.cpp task.cpp thinkers.cpp transplant.cpp walking.cpp words.cpp
          reading/brain_reader.cpp reading/brain_scope.cpp reading/context.cpp reading/inquiry.cpp
          reading/keyframes.cpp reading/layout.cpp reading/library_reader.cpp
          reading/task_arguments.cpp reading/techniques.cpp reading/variables.cpp
          tasks/afflicting.cpp tasks/blending.cpp tasks/chooser.cpp tasks/closing.cpp
          tasks/commanding.cpp tasks/composites.cpp tasks/dashing.cpp tasks/decorators.cpp
          tasks/engaging.cpp tasks/fighting.cpp tasks/fleeing.cpp tasks/footwork.cpp
          tasks/leaping.cpp tasks/machine.cpp tasks/machine_carry.cpp tasks/machine_reader.cpp
          tasks/movement.cpp tasks/patrol.cpp tasks/planner.cpp tasks/planner_reader.cpp
          tasks/positioning.cpp tasks/shapes.cpp tasks/speech.cpp tasks/straying.cpp
          tasks/thought.cpp tasks/throwing.cpp
  PUBLIC throng_combat throng_motion throng_tactics
  PRIVATE nlohmann_json::nlohmann_json)

# Three units and not one, so that a change to a reader does not compile the tick's code again.
foreach(part reading tasks)
  file(GLOB sources ${part}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${part})
endforeach()
file(GLOB sources *.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP mind)
set_target_properties(throng_mind PROPERTIES UNITY_BUILD_MODE GROUP)
