add_library(starwheel_options INTERFACE)
target_include_directories(starwheel_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_options(starwheel_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    # GCC 15 takes each move of a std::variant for a read of its other members.
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,15>>:-Wno-maybe-uninitialized>
    $<$<BOOL:${STARWHEEL_WERROR}>:-Werror>
    # A project that fetches Starwheel and names no build type would otherwise get a slow one.
    $<$<CONFIG:>:-O3>
    # Fused multiply-adds would put stars in other places on other processors.
    -ffp-contract=off
    -fno-math-errno -fno-trapping-math)

# One folder of src/ as the target starwheel_NAME.
function(starwheel_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;USES_PRIVATELY")
    foreach(source IN LISTS arg_SOURCES)
        # Highway compiles a kernel by including its file again.
        file(STRINGS ${source} is_kernel REGEX "foreach_target")
        if(is_kernel)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
    add_library(starwheel_${name} STATIC ${arg_SOURCES})
    target_link_libraries(starwheel_${name}
        PUBLIC starwheel_options ${arg_USES}
        PRIVATE ${arg_USES_PRIVATELY})
endfunction()
