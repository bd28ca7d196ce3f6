pkg_check_modules(rival_libraries REQUIRED IMPORTED_TARGET cairo osmesa)
# Debian describes OpenCV to pkg-config and CMake only in the package that installs all of it.
find_path(opencv_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)

# The rivals get this very processor, which Starwheel's portable build does not.
add_library(rivals STATIC rivals/cairo.cpp rivals/opencv.cpp rivals/opengl.cpp rivals/plain.cpp)
target_compile_options(rivals PRIVATE -O3 -march=native -Wall -Wextra
    $<$<BOOL:${STARWHEEL_WERROR}>:-Werror>)
target_link_libraries(rivals PRIVATE PkgConfig::rival_libraries opencv_imgproc opencv_core)
target_include_directories(rivals SYSTEM PRIVATE ${opencv_INCLUDE_DIR})

pkg_check_modules(openmpt REQUIRED IMPORTED_TARGET libopenmpt)
add_library(synth_song STATIC ../tests/support/synth_song.cpp)
target_include_directories(synth_song PUBLIC ../tests/support)
target_link_libraries(synth_song PRIVATE starwheel_options)

add_executable(train-kicks train_kicks.cpp)
target_link_libraries(train-kicks PRIVATE starwheel_audio synth_song)

add_executable(starwheel-bench
    commands.cpp hosts.cpp interfaces.cpp jobs.cpp lens.cpp limits.cpp live.cpp main.cpp measure.cpp
    sound.cpp tracker_module.cpp wide.cpp workloads.cpp)
target_link_libraries(starwheel-bench PRIVATE
    starwheel::starwheel starwheel_terminal rivals synth_song PkgConfig::openmpt)
target_compile_definitions(starwheel-bench PRIVATE
    BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes"
    BENCH_PICTURES="${CMAKE_CURRENT_BINARY_DIR}"
    STARWHEEL_PLUGINS="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/frei0r-1"
    STARWHEEL_PROGRAM="$<TARGET_FILE:starwheel>")
add_dependencies(starwheel-bench starwheel starwheel-plugins)

if(TARGET obs-starwheel)
    add_executable(obs-bench obs.cpp ../tests/obs/host.cpp)
    target_include_directories(obs-bench PRIVATE ../tests)
    target_link_libraries(obs-bench PRIVATE
        starwheel_options starwheel::starwheel starwheel_fmt
        starwheel_obs_library PkgConfig::x11)
    target_compile_definitions(obs-bench PRIVATE OBS_PLUGIN="$<TARGET_FILE:obs-starwheel>")
    add_dependencies(obs-bench obs-starwheel)
    add_dependencies(starwheel-bench obs-bench)
endif()
