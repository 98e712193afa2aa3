add_library(throng_test_busy_world STATIC busy_world.cpp)
target_link_libraries(throng_test_busy_world PUBLIC throng_test_scenario)

throng_test(sim
  SOURCES commands_test.cpp instances_test.cpp keyframe_test.cpp load_test.cpp reload_test.cpp
          tree_files_test.cpp vacancies_test.cpp
  LINK throng_test_busy_world)

# A program of its own, so that other compilers and build types can check it without the rest.
throng_test(golden
  SOURCES golden_test.cpp
  LINK throng_test_busy_world hwy::hwy)

# Another, since it replaces operator new, which ThreadSanitizer does not allow.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(allocation_test allocation_test.cpp)
endif()
throng_test(realm
  SOURCES ${allocation_test} realm_test.cpp
  LINK throng_test_scenario)
