throng_library(combat
  SOURCES health.cpp
  PUBLIC throng_content)
