# The C++ classes for the wire protocol and the log's records.

set(schemas "")
set(generated "")
foreach(name border cluster combat commands connection debug entity_ref events geometry log package
             requests scenery snapshots tables zones)
  list(APPEND schemas ${CMAKE_CURRENT_SOURCE_DIR}/throng/v1/${name}.proto)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/throng/v1/${name}.pb.cc
                        ${CMAKE_CURRENT_BINARY_DIR}/throng/v1/${name}.pb.h)
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR}
          --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${schemas}
  DEPENDS ${schemas}
  COMMENT "Generating C++ from proto/"
  VERBATIM)

# For the linter, which needs the headers but not the library.
add_custom_target(throng_schemas DEPENDS ${generated})

add_library(throng_proto STATIC ${generated})
target_include_directories(throng_proto SYSTEM
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(throng_proto PUBLIC protobuf::libprotobuf)
# The project's warnings are for code that it can change.
target_compile_options(throng_proto PRIVATE -w)
set_target_properties(throng_proto PROPERTIES UNITY_BUILD OFF)
