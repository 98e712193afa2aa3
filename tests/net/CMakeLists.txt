throng_test(net
  SOURCES access_test.cpp address_test.cpp bad_clients_test.cpp pacer_test.cpp protocol_test.cpp
          requests_test.cpp resume_test.cpp subscriptions_test.cpp web_test.cpp
  LINK throng::client throng_net)
