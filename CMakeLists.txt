cmake_minimum_required(VERSION 3.25)
project(throng VERSION 0.1.0 LANGUAGES CXX)

option(THRONG_TESTS "Build the tests and benchmarks" ON)
option(THRONG_VIEWER "Build the viewer into the program, if Node is installed" ON)
option(THRONG_FUZZ "Link the fuzzer, which needs the flags of the preset fuzz" OFF)
option(THRONG_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/viewer.cmake)

add_subdirectory(proto)
add_subdirectory(clients/cpp)
add_subdirectory(server)
include(cmake/install.cmake)

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
