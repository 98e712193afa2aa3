find_program(THRONG_NATS_SERVER nats-server PATHS /usr/sbin)
throng_test(cluster
  SOURCES bots.cpp failover_test.cpp nats_nodes.cpp rig.cpp storage_test.cpp worker_test.cpp
  LINK throng::client throng_cluster throng_test_program
  ALONE)
target_compile_definitions(cluster_tests PRIVATE THRONG_NATS_SERVER="${THRONG_NATS_SERVER}")
