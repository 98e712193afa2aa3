# In layer order: a folder may include only those before it.
foreach(folder core content nav motion senses combat tactics mind sim wire replay net cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
