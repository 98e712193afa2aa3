throng_library(senses
  SOURCES awareness.cpp factions.cpp perception.cpp rosters.cpp sense_spec.cpp sleepers.cpp
          trails.cpp
  PUBLIC throng_nav)
