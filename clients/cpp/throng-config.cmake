# find_package(throng) gives the target throng::client.

include(CMakeFindDependencyMacro)
find_dependency(OpenSSL)
find_dependency(Protobuf)
include(${CMAKE_CURRENT_LIST_DIR}/throng-targets.cmake)
