throng_library(combat
  SOURCES auras.cpp effect_reader.cpp formula.cpp health.cpp places.cpp rulebook.cpp rules.cpp
          shapes.cpp skill_reader.cpp threat.cpp
  PUBLIC throng_motion)
