# The example as a project of its own, on the installed library.

cmake_minimum_required(VERSION 3.25)
project(throng_example LANGUAGES CXX)

find_package(throng REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE throng::client)
