throng_test(replay
  SOURCES log_test.cpp playback_test.cpp recovery_test.cpp verify_test.cpp
  LINK throng_replay)
