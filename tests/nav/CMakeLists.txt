add_subdirectory(levels)
add_subdirectory(mesh)
add_subdirectory(graphs)
