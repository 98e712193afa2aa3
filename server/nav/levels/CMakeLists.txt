target_sources(throng_nav PRIVATE
  cell_map.cpp formats.cpp generate.cpp gltf.cpp gltf_data.cpp gltf_document.cpp gltf_shape.cpp
  height_map.cpp level.cpp obj.cpp relief.cpp shapes.cpp town.cpp triangulate.cpp two_sided.cpp
  valley.cpp)
target_link_libraries(throng_nav PRIVATE
  meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::tinygltf)
