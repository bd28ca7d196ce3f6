# The C API as a WebAssembly module, with no JavaScript from Emscripten: src/core.ts loads it.

# Each browser that has SIMD has these other features too.
set(flags -flto -fno-exceptions -fno-rtti -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
target_compile_options(starwheel_options INTERFACE ${flags})
# Only the code that runs for each star or pixel is compiled for speed. Emscripten's -Oz forbids
# inlining, even where that is smaller.
target_compile_options(starwheel_options INTERFACE -Oz -finline-functions
    -fno-c++-static-destructors -fvirtual-function-elimination -fwhole-program-vtables)
# Nothing is formatted by locale, so fmt can leave that library out.
target_compile_definitions(starwheel_options INTERFACE "FMT_STATIC_THOUSANDS_SEPARATOR=','")
foreach(folder raster effects engine)
    get_target_property(sources starwheel_${folder} SOURCES)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/${folder}/)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} is_kernel REGEX "foreach_target")
        if(is_kernel OR source MATCHES "/(bins|scatter|star_emitter|flash_counter|flash_sampler).cpp$")
            set_property(SOURCE ${source} TARGET_DIRECTORY starwheel_${folder} APPEND PROPERTY COMPILE_OPTIONS -O2)
        endif()
    endforeach()
endforeach()

# Emscripten exports the functions that are marked as used.
target_compile_definitions(starwheel_api PRIVATE "STARWHEEL_API=__attribute__((used))")

set(wasm_sources ${CMAKE_CURRENT_SOURCE_DIR}/wasm/assets.cpp $<TARGET_OBJECTS:starwheel_api>)
add_executable(starwheel_wasm ${wasm_sources})
set_target_properties(starwheel_wasm PROPERTIES OUTPUT_NAME starwheel SUFFIX .wasm)
target_link_libraries(starwheel_wasm PRIVATE starwheel_engine)
# Emscripten takes the page's imports for undefined symbols. A real one fails when the module starts.
set(wasm_link_options -Oz ${flags} --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    -sMALLOC=emmalloc -sFILESYSTEM=0 -sTOTAL_STACK=512KB -sINITIAL_MEMORY=2MB
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB)
target_link_options(starwheel_wasm PRIVATE ${wasm_link_options})

# Most of the compiler's time goes to headers. In a batch, one file's names shadow another's.
target_compile_options(starwheel_options INTERFACE -Wno-shadow)
set_target_properties(starwheel_base starwheel_raster starwheel_effects starwheel_scene
    starwheel_engine starwheel_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

add_subdirectory(wasm/studio)
