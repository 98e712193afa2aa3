# The client library. It needs only Protobuf and OpenSSL, and is installed as the package `throng`.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(throng_client STATIC src/client.cpp src/cluster.cpp src/connection.cpp src/mirror.cpp)
add_library(throng::client ALIAS throng_client)
target_include_directories(throng_client
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(throng_client PUBLIC throng_proto PRIVATE OpenSSL::SSL)
target_compile_features(throng_client PUBLIC cxx_std_20)
set_target_properties(throng_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON)
set_target_properties(throng_proto PROPERTIES EXPORT_NAME proto POSITION_INDEPENDENT_CODE ON)

add_executable(throng_client_example example/main.cpp)
target_link_libraries(throng_client_example PRIVATE throng::client)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS throng_client throng_proto EXPORT throng-targets)
install(EXPORT throng-targets NAMESPACE throng:: DESTINATION ${package})
install(FILES throng-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/throng-config-version.cmake
        DESTINATION ${package})
install(DIRECTORY include/throng ${PROJECT_BINARY_DIR}/proto/throng TYPE INCLUDE
        FILES_MATCHING PATTERN *.hpp PATTERN *.pb.h)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto/throng
        DESTINATION ${CMAKE_INSTALL_DATADIR}/throng/proto)
