# Asio, Beast and TLS are slow to compile, so they are kept apart from all that changes often.
throng_library(transport
  SOURCES address.cpp transport/channel.cpp transport/queued_link.cpp transport/tcp_link.cpp
          transport/transport.cpp transport/web.cpp
  PUBLIC throng_core
  PRIVATE throng_snapshot Boost::headers OpenSSL::SSL)

throng_library(net
  SOURCES absences.cpp access.cpp batch_desk.cpp event_feed.cpp greeting.cpp historian.cpp hub.cpp
          hub_requests.cpp intake.cpp live_loop.cpp metrics.cpp news.cpp pacer.cpp pages.cpp
          peer.cpp replay_loop.cpp request_desk.cpp scout.cpp server.cpp state_feed.cpp
          subscription.cpp timekeeper.cpp web_guard.cpp
  PUBLIC throng_debug throng_transport
  PRIVATE throng_viewer OpenSSL::Crypto PkgConfig::prometheus)
