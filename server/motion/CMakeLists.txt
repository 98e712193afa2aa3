throng_library(motion
  SOURCES arrival.cpp avoidance.cpp bodies.cpp body_spec.cpp contacts.cpp crowd.cpp flight.cpp
          following.cpp footwork.cpp forces.cpp goals.cpp homing.cpp leaps.cpp legs.cpp
          loose_body.cpp loose_walker.cpp orbits.cpp physics.cpp plain_bodies.cpp plain_strides.cpp
          planner.cpp progress.cpp refit.cpp routes.cpp stride.cpp tracking.cpp traversal.cpp
          walkers.cpp
  PUBLIC throng_nav
  PRIVATE hwy::hwy)
# Highway includes these again for each vector target.
set_source_files_properties(avoidance.cpp plain_bodies.cpp plain_strides.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
