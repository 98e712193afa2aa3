# Finds the system's libraries. `run` lists the Debian packages that provide them.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Protobuf REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# Its one definition matters only when building the library, and has quotes that scripts/tidy
# cannot pass on.
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")

# Debian's Recast has neither a CMake package nor a pkg-config file.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
foreach(part Recast Detour DetourCrowd)
  find_library(RECAST_${part}_LIBRARY ${part} REQUIRED)
  add_library(recast::${part} UNKNOWN IMPORTED)
  set_target_properties(recast::${part} PROPERTIES
    IMPORTED_LOCATION ${RECAST_${part}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${RECAST_INCLUDE_DIR})
endforeach()
