# In layer order: a folder may include only those before it.
foreach(folder core content nav motion senses combat tactics mind sim authoring wire replay debug
               net cluster scenario cli)
  add_subdirectory(${folder})
endforeach()
