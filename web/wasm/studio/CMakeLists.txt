# The studio's module: all of the C API, and the parts of the program's export that touch no file.
set(export_sources clip.cpp clip_flash_check.cpp clip_renderer.cpp
    gif/fit.cpp gif/lossy_lzw.cpp gif/lzw.cpp gif/palette.cpp gif/style.cpp png/encoder.cpp)
list(TRANSFORM export_sources PREPEND ${PROJECT_SOURCE_DIR}/src/export/)
add_library(starwheel_studio OBJECT deflate.cpp export.cpp motion.cpp ${export_sources})
target_link_libraries(starwheel_studio PRIVATE starwheel_engine)
# These run for each pixel.
list(FILTER export_sources INCLUDE REGEX "/(gif|png)/")
set_source_files_properties(${export_sources} PROPERTIES COMPILE_OPTIONS -O2)

add_executable(starwheel_studio_wasm ${wasm_sources} $<TARGET_OBJECTS:starwheel_studio>)
set_target_properties(starwheel_studio_wasm PROPERTIES OUTPUT_NAME starwheel-studio SUFFIX .wasm)
target_link_libraries(starwheel_studio_wasm PRIVATE starwheel_engine)
target_link_options(starwheel_studio_wasm PRIVATE ${wasm_link_options})
