throng_library(core
  SOURCES bytes.cpp free_runs.cpp hash.cpp huge_pages.cpp row_set.cpp sparse_column.cpp
          state_image.cpp strip_index.cpp table.cpp worker_pool.cpp
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::xxhash)
