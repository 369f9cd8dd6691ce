# The library as the WebAssembly module of the site: oddsmith.js and oddsmith.wasm. scripts/site builds it.
set_target_properties(oddsmith PROPERTIES OUTPUT_NAME oddsmith_command)  # which is not built
add_executable(oddsmith_site)
oddsmith_sources(oddsmith_site "web/replies;web/site" BATCH 8)
set_target_properties(oddsmith_site PROPERTIES OUTPUT_NAME oddsmith)
target_link_libraries(oddsmith_site PRIVATE oddsmith::api fmt::fmt)
foreach(target oddsmith_api oddsmith_site)  # the engine is optimised for speed too
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
# exports.js keeps the names of the imports, which this Binaryen would shorten in a way that Emscripten cannot follow.
target_link_options(oddsmith_site PRIVATE -Oz -lexports.js -Wno-version-check
  --no-entry -sMEMORY64=2 -sEXPORT_ES6 -sENVIRONMENT=worker,node -sFILESYSTEM=0
  -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sDYNAMIC_EXECUTION=0)
