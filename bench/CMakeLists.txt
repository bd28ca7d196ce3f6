pkg_check_modules(rival_libraries REQUIRED IMPORTED_TARGET cairo osmesa)

# The rivals get this very processor, which Starwheel's portable build does not.
add_library(rivals STATIC rivals/cairo.cpp rivals/opengl.cpp rivals/plain.cpp)
target_compile_options(rivals PRIVATE -O3 -march=native -Wall -Wextra
    $<$<BOOL:${STARWHEEL_WERROR}>:-Werror>)
target_link_libraries(rivals PRIVATE PkgConfig::rival_libraries)

add_executable(starwheel-bench
    commands.cpp hosts.cpp jobs.cpp limits.cpp live.cpp main.cpp measure.cpp wide.cpp workloads.cpp)
target_link_libraries(starwheel-bench PRIVATE starwheel::starwheel starwheel_terminal rivals)
target_compile_definitions(starwheel-bench PRIVATE
    BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes"
    BENCH_PICTURES="${CMAKE_CURRENT_BINARY_DIR}"
    STARWHEEL_PLUGINS="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/frei0r-1"
    STARWHEEL_PROGRAM="$<TARGET_FILE:starwheel>")
add_dependencies(starwheel-bench starwheel starwheel-plugins)
