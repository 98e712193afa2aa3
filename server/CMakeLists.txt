# In layer order: a folder may include only those before it.
foreach(folder core content nav motion senses combat tactics mind sim wire replay net scenario
               authoring cli)
  add_subdirectory(${folder})
endforeach()
