throng_library(replay
  SOURCES archive.cpp data_folder.cpp event_history.cpp file.cpp drafter.cpp ledger.cpp
          ledger_record.cpp log_file.cpp log_reader.cpp log_writer.cpp payloads.cpp playback.cpp
          recorder.cpp records.cpp recovery.cpp rejoin.cpp verify.cpp
  PUBLIC throng_sim throng_wire
  PRIVATE PkgConfig::zstd)
