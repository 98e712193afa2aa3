# Asio, Beast and TLS are slow to compile, so they are kept apart from all that changes often.
throng_library(transport
  SOURCES address.cpp transport/channel.cpp transport/queued_link.cpp transport/tcp_link.cpp
          transport/transport.cpp transport/web.cpp
  PUBLIC throng_core
  PRIVATE throng_snapshot Boost::headers OpenSSL::SSL)

throng_library(net
  SOURCES absences.cpp access.cpp batch_desk.cpp event_feed.cpp hub.cpp intake.cpp live_loop.cpp
          metrics.cpp pacer.cpp peer.cpp query_desk.cpp server.cpp state_feed.cpp subscription.cpp
          web_guard.cpp
  PUBLIC throng_replay throng_transport
  PRIVATE OpenSSL::Crypto PkgConfig::prometheus)
