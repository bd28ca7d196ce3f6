# The studio's module: all of the C API, and what only the studio needs.
add_executable(starwheel_studio_wasm ${wasm_sources})
set_target_properties(starwheel_studio_wasm PROPERTIES OUTPUT_NAME starwheel-studio SUFFIX .wasm)
target_link_libraries(starwheel_studio_wasm PRIVATE starwheel_engine)
target_link_options(starwheel_studio_wasm PRIVATE ${wasm_link_options})
