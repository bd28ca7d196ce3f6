starwheel_library(cli
    SOURCES bake.cpp bench.cpp check.cpp complete.cpp console.cpp escape_controls.cpp
            flags.cpp list.cpp
            live.cpp main.cpp man.cpp progress.cpp render.cpp screensaver.cpp show.cpp
    USES starwheel_bake starwheel_terminal
    USES_PRIVATELY CLI11::CLI11)
# Parsing flags needs no speed, and optimising CLI11 would be most of a first build.
target_compile_options(starwheel_cli PRIVATE -O0)
target_compile_definitions(starwheel_cli PRIVATE STARWHEEL_VERSION="${PROJECT_VERSION}")

# Loading SDL takes longer than many whole renders, so windows have a program of their own.
add_executable(starwheel-windows open_windows.cpp)
target_link_libraries(starwheel-windows PRIVATE starwheel_cli starwheel_window)
set_target_properties(starwheel-windows PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)

add_executable(starwheel hand_over_windows.cpp)
target_link_libraries(starwheel PRIVATE starwheel_cli)
add_dependencies(starwheel starwheel-windows)
