throng_library(debug
  SOURCES brain_map.cpp causes.cpp comparison.cpp cut.cpp explain.cpp fork.cpp inspection.cpp
          ownership.cpp phrases.cpp portrait.cpp scenery.cpp search.cpp strays.cpp timeline.cpp
          tracer.cpp tracer_fights.cpp tracer_machines.cpp tracer_plans.cpp
  PUBLIC throng_replay
  PRIVATE throng_authoring)
