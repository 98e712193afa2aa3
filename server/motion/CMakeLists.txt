throng_library(motion
  SOURCES arrival.cpp avoidance.cpp bodies.cpp crowd.cpp following.cpp goals.cpp planner.cpp
          progress.cpp routes.cpp stride.cpp tracking.cpp walkers.cpp
  PUBLIC throng_nav
  PRIVATE hwy::hwy)
