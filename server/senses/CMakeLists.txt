throng_library(senses
  SOURCES factions.cpp perception.cpp
  PUBLIC throng_nav)
