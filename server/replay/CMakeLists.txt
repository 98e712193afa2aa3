throng_library(replay
  SOURCES data_folder.cpp file.cpp log_reader.cpp payloads.cpp recorder.cpp records.cpp
          rejoin.cpp verify.cpp
  PUBLIC throng_sim throng_wire
  PRIVATE PkgConfig::zstd)
