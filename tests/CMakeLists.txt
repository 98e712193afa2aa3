find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

add_subdirectory(support)
add_subdirectory(core)
