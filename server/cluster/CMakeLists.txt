throng_library(cluster
  SOURCES leases.cpp nats.cpp post.cpp pull.cpp replica.cpp roll.cpp site.cpp standby.cpp term.cpp
          zone_journal.cpp zone_log.cpp
  PUBLIC throng_net
  PRIVATE PkgConfig::nats)
