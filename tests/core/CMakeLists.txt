throng_test(core
  SOURCES arithmetic_test.cpp exponential_test.cpp free_runs_test.cpp strip_index_test.cpp
          memory_test.cpp table_test.cpp worker_pool_test.cpp
  LINK rapidcheck)
