throng_test(cluster
  SOURCES bots.cpp failover_test.cpp login_test.cpp nats_operator.cpp rig.cpp routing_test.cpp
          storage_test.cpp succession_test.cpp worker_test.cpp
  LINK throng::client throng_cluster throng_test_nats OpenSSL::Crypto
  ALONE)

add_library(throng_test_nats STATIC nats_nodes.cpp)
target_link_libraries(throng_test_nats PUBLIC throng_test_program)
