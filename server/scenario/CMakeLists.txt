throng_library(scenario
  SOURCES checks.cpp claim.cpp command_reader.cpp event_pattern.cpp excerpt.cpp expectation.cpp
          flow_text.cpp input.cpp interval.cpp judge.cpp junit.cpp play.cpp scene.cpp schema.cpp
          script.cpp suite.cpp timeline.cpp verdict.cpp vocabulary.cpp worlds.cpp
  PUBLIC throng_replay nlohmann_json::nlohmann_json)
