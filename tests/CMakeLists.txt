find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
include(Catch)

foreach(folder support core content nav motion combat mind tactics sim zones wire replay debug net
               authoring fuzz soak e2e compat cluster clients manual scenarios structure bench)
  add_subdirectory(${folder})
endforeach()
