throng_test(net
  SOURCES address_test.cpp bad_clients_test.cpp pacer_test.cpp protocol_test.cpp
  LINK throng_net)
