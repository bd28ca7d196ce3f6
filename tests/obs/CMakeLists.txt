# A program of its own, because libobs is slow to load. Its name must not begin as the plugin's
# threads' names do.
add_executable(obs-tests host.cpp source_test.cpp ../support/shell.cpp)
target_include_directories(obs-tests PRIVATE ..)
target_link_libraries(obs-tests PRIVATE
    starwheel_options starwheel_api starwheel_fmt GTest::gmock_main
    starwheel_obs_library PkgConfig::x11)
target_compile_definitions(obs-tests PRIVATE
    OBS_PLUGIN="$<TARGET_FILE:obs-starwheel>"
    PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(obs-tests PRIVATE -O1)
add_dependencies(obs-tests obs-starwheel starwheel)
add_dependencies(starwheel-tests obs-tests)
add_test(NAME ObsSource COMMAND xvfb-run -a -s -noreset $<TARGET_FILE:obs-tests>)
# Mesa and libobs keep memory until the process ends.
set_tests_properties(ObsSource PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
