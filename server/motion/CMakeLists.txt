throng_library(motion
  SOURCES arrival.cpp avoidance.cpp bodies.cpp crowd.cpp following.cpp goals.cpp legs.cpp planner.cpp
          progress.cpp refit.cpp routes.cpp stride.cpp tracking.cpp traversal.cpp walkers.cpp
  PUBLIC throng_nav
  PRIVATE hwy::hwy)
# Highway includes it again for each vector target.
set_source_files_properties(avoidance.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
