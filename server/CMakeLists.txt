# In layer order: a folder may include only those before it.
add_subdirectory(core)
add_subdirectory(content)
