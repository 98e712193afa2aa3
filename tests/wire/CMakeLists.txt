throng_test(wire
  SOURCES commands_test.cpp framing_test.cpp snapshots_test.cpp
  LINK throng::client throng_wire)
