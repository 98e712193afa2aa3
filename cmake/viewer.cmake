# throng_viewer: the bundle of clients/viewer as a library, which is empty without Node.

find_program(THRONG_NPM npm)
set(source ${PROJECT_BINARY_DIR}/viewer/viewer_files.gen.cpp)
set(embed ${CMAKE_COMMAND} -DOUTPUT=${source})
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_viewer.cmake)

if(THRONG_VIEWER AND THRONG_NPM)
  set(viewer ${PROJECT_SOURCE_DIR}/clients/viewer)
  set(bundle ${PROJECT_BINARY_DIR}/viewer/bundle)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${viewer}/src/* ${viewer}/scripts/*)
  file(GLOB more CONFIGURE_DEPENDS ${viewer}/*.json ${viewer}/*.html
    ${PROJECT_SOURCE_DIR}/clients/typescript/src/*.ts ${PROJECT_SOURCE_DIR}/proto/throng/v1/*.proto)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${viewer}/scripts/build ${bundle}
    COMMAND ${embed} -DFOLDER=${bundle} -P ${script}
    DEPENDS ${inputs} ${more} ${script}
    COMMENT "Bundling the viewer (-DTHRONG_VIEWER=OFF leaves it out)"
    VERBATIM)
else()
  if(THRONG_VIEWER)
    message(WARNING "The viewer is left out, as npm was not found. It needs Node 18 or later.")
  endif()
  add_custom_command(OUTPUT ${source} COMMAND ${embed} -P ${script} DEPENDS ${script} VERBATIM)
endif()

add_library(throng_viewer STATIC ${source})
target_compile_options(throng_viewer PRIVATE -w)
set_target_properties(throng_viewer PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
