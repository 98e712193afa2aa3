throng_library(net
  SOURCES address.cpp client.cpp hub.cpp intake.cpp live_loop.cpp pacer.cpp server.cpp stream.cpp
  PUBLIC throng_replay
  PRIVATE Boost::headers)
