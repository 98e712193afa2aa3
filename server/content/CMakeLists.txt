throng_library(content
  SOURCES files.cpp
  PUBLIC throng_core
  PRIVATE PkgConfig::yaml)
