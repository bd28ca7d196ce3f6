add_library(starwheel_options INTERFACE)
target_include_directories(starwheel_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
set(compile_options
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    # GCC 15 takes each move of a std::variant for a read of its other members.
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,15>>:-Wno-maybe-uninitialized>
    $<$<BOOL:${STARWHEEL_WERROR}>:-Werror>
    # A project that fetches Starwheel and names no build type would otherwise get a slow one.
    $<$<CONFIG:>:-O3>
    # Fused multiply-adds would put stars in other places on other processors.
    -ffp-contract=off
    -fno-math-errno -fno-trapping-math)
# The compiler of Windows's resources knows none of them.
target_compile_options(starwheel_options INTERFACE "$<$<COMPILE_LANGUAGE:C,CXX>:${compile_options}>")
if(WIN32)
    target_compile_definitions(starwheel_options INTERFACE
        _WIN32_WINNT=0x0A00 NOMINMAX SDL_MAIN_HANDLED WIN32_LEAN_AND_MEAN)
    # GCC takes the stack to be aligned for AVX, and Windows aligns it to only 16 bytes.
    target_compile_options(starwheel_options INTERFACE
        $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move>)
    set(system_folder windows)
else()
    set(system_folder posix)
endif()

# One folder of src/ as the target starwheel_NAME.
function(starwheel_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;USES_PRIVATELY")
    foreach(source IN LISTS arg_SOURCES)
        # Highway compiles a kernel by including its file again for each SIMD target but one. With
        # -march, that one is not the same for all kernels, since only some take AVX-512.
        file(STRINGS ${source} is_kernel REGEX "foreach_target")
        if(is_kernel AND (CMAKE_CXX_FLAGS MATCHES -march OR NOT CMAKE_CXX_FLAGS MATCHES HWY_COMPILE_ONLY_STATIC))
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
    add_library(starwheel_${name} STATIC ${arg_SOURCES})
    target_link_libraries(starwheel_${name}
        PUBLIC starwheel_options ${arg_USES}
        PRIVATE ${arg_USES_PRIVATELY})
endfunction()

# Exports only the functions whose names start with `prefix`. Hidden visibility would still export
# the standard library's templates, and means nothing on Windows.
function(starwheel_export_only target prefix)
    if(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_${prefix}*")
        return()
    endif()
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: @prefix@*; local: *; };\n" @ONLY)
    target_link_options(${target} PRIVATE
        LINKER:--version-script=${script} $<$<BOOL:${WIN32}>:LINKER:--export-all-symbols>)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
endfunction()

# Flags that only the linkers of ELF systems know.
function(starwheel_elf_link_options target)
    if(NOT WIN32 AND NOT APPLE)
        target_link_options(${target} PRIVATE ${ARGN})
    endif()
endfunction()

# A module of libexec/starwheel, which is loaded when a scene needs it.
function(starwheel_module name)
    add_library(starwheel-${name} MODULE ${ARGN})
    starwheel_export_only(starwheel-${name} starwheel_)
    set_target_properties(starwheel-${name} PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)
endfunction()

# On Windows, gives a binary its version and description, and a program its icon and manifest too.
function(starwheel_resources target description)
    if(NOT WIN32)
        return()
    endif()
    get_target_property(type ${target} TYPE)
    set(is_program 0)
    set(file_type VFT_DLL)
    if(type STREQUAL EXECUTABLE)
        set(is_program 1)
        set(file_type VFT_APP)
    endif()
    configure_file(${PROJECT_SOURCE_DIR}/cmake/resources.rc.in ${target}.rc @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
endfunction()
