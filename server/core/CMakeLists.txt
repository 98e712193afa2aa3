throng_library(core
  SOURCES bytes.cpp free_runs.cpp hash.cpp huge_pages.cpp row_set.cpp sealer.cpp
          sparse_column.cpp state_copy.cpp state_image.cpp strip_index.cpp table.cpp
          worker_pool.cpp
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::xxhash)

include(CheckLibraryExists)
check_library_exists(${xxhash_LINK_LIBRARIES} XXH3_64bits_dispatch "" THRONG_HAS_XXHASH_DISPATCH)
if(THRONG_HAS_XXHASH_DISPATCH)
  target_compile_definitions(throng_core PRIVATE THRONG_HAS_XXHASH_DISPATCH)
endif()
