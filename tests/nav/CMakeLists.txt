add_subdirectory(levels)
add_subdirectory(sight)
add_subdirectory(mesh)
add_subdirectory(graphs)
