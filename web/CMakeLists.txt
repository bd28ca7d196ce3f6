# The C API as a WebAssembly module, with no JavaScript from Emscripten: src/core.ts loads it.
# Every visitor to a page downloads it, so it is built for size.

# Each browser that has SIMD has these other features too.
set(flags -Oz -flto -fno-exceptions -fno-rtti -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
# Emscripten's -Oz forbids inlining, even where that is smaller.
target_compile_options(starwheel_options INTERFACE ${flags} -finline-functions -fno-c++-static-destructors
    -fvirtual-function-elimination -fwhole-program-vtables)

# These are smaller as calls: a view of a literal, and a string's construction, size, data and view.
set(traits IcNS_11char_traitsIcEE)
set(string St3__212basic_string${traits}NS_9allocatorIcEEE)
foreach(function St3__217basic_string_view${traits}EC2EPKc ${string}C2Ev ${string}C2EOS5_
        K${string}4sizeEv K${string}4dataEv K${string}cvNS_17basic_string_viewIcS2_EEEv)
    target_compile_options(starwheel_options INTERFACE "SHELL:-mllvm -force-attribute=_ZN${function}:noinline")
endforeach()

# A frame's time goes to the SIMD kernels and the bins, where -Os is as quick as -O2.
foreach(folder raster effects)
    get_target_property(sources starwheel_${folder} SOURCES)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/${folder}/)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} is_kernel REGEX "foreach_target")
        if(is_kernel OR source MATCHES "/bins.cpp$")
            set_property(SOURCE ${source} TARGET_DIRECTORY starwheel_${folder} APPEND PROPERTY COMPILE_OPTIONS -Os)
        endif()
    endforeach()
endforeach()

# Optimising across files may add calls to these functions, so they take no part in it.
add_library(starwheel_wasm_math OBJECT wasm/math.cpp)
target_compile_options(starwheel_wasm_math PRIVATE -Oz -fno-builtin)

add_library(starwheel_wasm_host OBJECT wasm/assets.cpp wasm/charconv.cpp wasm/format.cpp wasm/scene.cpp)
target_link_libraries(starwheel_wasm_host PUBLIC starwheel_api starwheel_scene)
# Emscripten takes the page's imports for undefined symbols. A real one fails when the module starts.
target_link_options(starwheel_wasm_host INTERFACE ${flags} --no-entry
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 LINKER:--wrap=_ZNSt3__29to_stringEm
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=0
    -sMALLOC=emmalloc -sFILESYSTEM=0 -sTOTAL_STACK=512KB -sINITIAL_MEMORY=2MB
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB)

# starwheel_module(NAME EXPORTS SOURCE...). What a source defines is not taken from the libraries.
function(starwheel_module name exports)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_link_libraries(${name} PRIVATE starwheel_wasm_host starwheel_wasm_math starwheel_presets)
    list(TRANSFORM exports PREPEND _)
    list(JOIN exports , exports)
    target_link_options(${name} PRIVATE -sEXPORTED_FUNCTIONS=${exports})
endfunction()

set(to_play malloc free page_assets page_allows_flashing starwheel_error_free starwheel_scene_open
    starwheel_scene_parse starwheel_scene_free starwheel_scene_set starwheel_renderer_new
    starwheel_renderer_free starwheel_renderer_info starwheel_draw_kept)
set(to_edit starwheel_preset_at starwheel_scene_toml starwheel_scene_parameter_at)
set(help ${PROJECT_SOURCE_DIR}/src/base/help.cpp)
set(presets ${PROJECT_SOURCE_DIR}/src/scene/presets.cpp)
starwheel_module(playground_module "${to_play};${to_edit}" ${help})

# The package only plays, so it has neither the parameters' help nor the presets' comments.
starwheel_module(package_module "${to_play}" wasm/no_help.cpp ${presets})
file(READ ${PROJECT_BINARY_DIR}/presets/presets.inc rows)
string(REGEX REPLACE " *# [^\n]*" "" rows "${rows}")
file(CONFIGURE OUTPUT presets.inc CONTENT "@rows@" @ONLY)
target_include_directories(package_module PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Most of the compiler's time goes to headers. In a batch, one file's names shadow another's.
target_compile_options(starwheel_options INTERFACE -Wno-shadow)
set_target_properties(starwheel_base starwheel_raster starwheel_effects starwheel_scene
    starwheel_engine starwheel_api starwheel_wasm_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(${help} ${presets}
    TARGET_DIRECTORY starwheel_base starwheel_scene PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
