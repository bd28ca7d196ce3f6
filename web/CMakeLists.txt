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
# Nor need toml++ read numbers through streams, which would bring all of C++'s locales.
target_compile_definitions(starwheel_scene PRIVATE TOML_INT_CHARCONV=1 TOML_FLOAT_CHARCONV=1)
target_compile_options(starwheel_scene PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/wasm/float_charconv.h)
target_link_libraries(starwheel_scene PRIVATE starwheel_fast_float)
foreach(folder raster effects engine)
    get_target_property(sources starwheel_${folder} SOURCES)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/${folder}/)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} is_kernel REGEX "foreach_target")
        if(is_kernel OR source MATCHES "/(bins|scatter|star_emitter|flash_counter|flash_sampler).cpp$")
            set_property(SOURCE ${source} TARGET_DIRECTORY starwheel_${folder} APPEND PROPERTY COMPILE_OPTIONS -Os)
        endif()
    endforeach()
endforeach()

# The link option by which a module exports these functions. The linker drops all that they do not use.
function(export_option out)
    list(JOIN ARGN ",_" names)
    set(${out} -sEXPORTED_FUNCTIONS=_malloc,_free,_${names} PARENT_SCOPE)
endfunction()

set(header ${PROJECT_SOURCE_DIR}/include/starwheel/starwheel.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} declarations REGEX "^STARWHEEL_API ")
string(REGEX MATCHALL "starwheel_[a-z_]+\\(" whole_api "${declarations}")
list(TRANSFORM whole_api REPLACE "\\(" "")
export_option(whole_api_exports ${whole_api})

# What the package calls, apart from the analysis of sound.
set(package_api error_free
    scene_open scene_parse scene_copy scene_free scene_set scene_parameter_at scene_follows_sound
    scene_lend_font_extras
    renderer_new renderer_new_unchecked renderer_free renderer_info renderer_duration
    renderer_change renderer_seek renderer_forget_assets draw_kept guard_clock guard_continue)
list(TRANSFORM package_api PREPEND starwheel_)
export_option(package_exports ${package_api})

# The package never shows a preset's text, so its own copy of them has no comments.
set(presets_source ${PROJECT_SOURCE_DIR}/src/scene/presets.cpp)
set_source_files_properties(${presets_source} TARGET_DIRECTORY starwheel_scene PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(READ ${PROJECT_BINARY_DIR}/presets/presets.inc rows)
string(REGEX REPLACE " *# [^\n]*" "" rows "${rows}")
file(CONFIGURE OUTPUT presets.inc CONTENT "@rows@" @ONLY)

set(wasm_sources ${CMAKE_CURRENT_SOURCE_DIR}/wasm/assets.cpp $<TARGET_OBJECTS:starwheel_api>)
add_executable(starwheel_wasm ${wasm_sources} ${presets_source})
target_include_directories(starwheel_wasm PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(starwheel_wasm PROPERTIES OUTPUT_NAME starwheel SUFFIX .wasm)
target_link_libraries(starwheel_wasm PRIVATE starwheel_engine)
# Emscripten takes the page's imports for undefined symbols. A real one fails when the module starts.
set(common_link_options -Oz ${flags} --no-entry
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    -sMALLOC=emmalloc -sFILESYSTEM=0 -sTOTAL_STACK=512KB -sINITIAL_MEMORY=2MB
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB)
target_link_options(starwheel_wasm PRIVATE ${common_link_options} ${package_exports})
set(wasm_link_options ${common_link_options} ${whole_api_exports})

# In a batch, one file's names shadow another's.
target_compile_options(starwheel_options INTERFACE -Wno-shadow)

add_subdirectory(wasm/studio)
target_link_libraries(starwheel_studio_wasm PRIVATE starwheel_audio)
