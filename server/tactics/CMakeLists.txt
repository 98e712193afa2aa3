throng_library(tactics
  SOURCES influence.cpp
  PUBLIC throng_senses)
