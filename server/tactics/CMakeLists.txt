throng_library(tactics
  SOURCES candidates.cpp detours.cpp footprints.cpp formations.cpp influence.cpp
          influence_reading.cpp layer_reader.cpp page_sums.cpp passers.cpp playbook.cpp sources.cpp
  PUBLIC throng_combat throng_senses
  PRIVATE hwy::hwy)
# Highway includes it again for each vector target.
set_source_files_properties(page_sums.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
