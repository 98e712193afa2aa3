throng_test(mind
  SOURCES actions_test.cpp machine_test.cpp network_test.cpp
  LINK throng_test_scenario)
