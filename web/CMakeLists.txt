# The C API as a WebAssembly module, with no JavaScript from Emscripten: src/core.ts loads it.

# Each browser that has SIMD has these other features too.
set(flags -fno-exceptions -fno-rtti -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
target_compile_options(starwheel_options INTERFACE ${flags})
# Reading scenes and the C API are much of the code and little of the time, so they are compiled for size.
target_compile_options(starwheel_options INTERFACE
    $<IF:$<IN_LIST:$<TARGET_PROPERTY:NAME>,starwheel_scene$<SEMICOLON>starwheel_api>,-Oz,-O2>)

# Emscripten exports the functions that are marked as used.
target_compile_definitions(starwheel_api PRIVATE "STARWHEEL_API=__attribute__((used))")

add_executable(starwheel_wasm wasm/assets.cpp $<TARGET_OBJECTS:starwheel_api>)
set_target_properties(starwheel_wasm PROPERTIES OUTPUT_NAME starwheel SUFFIX .wasm)
target_link_libraries(starwheel_wasm PRIVATE starwheel_engine)
# Emscripten takes the page's imports for undefined symbols. A real one fails when the module starts.
target_link_options(starwheel_wasm PRIVATE -O2 ${flags} --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    -sMALLOC=emmalloc -sFILESYSTEM=0 -sTOTAL_STACK=512KB -sINITIAL_MEMORY=2MB
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB)

# Most of the compiler's time goes to headers. In a batch, one file's names shadow another's.
target_compile_options(starwheel_options INTERFACE -Wno-shadow)
set_target_properties(starwheel_base starwheel_raster starwheel_effects starwheel_scene
    starwheel_engine starwheel_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
