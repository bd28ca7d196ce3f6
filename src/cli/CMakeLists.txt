starwheel_library(cli
    SOURCES bake.cpp bench.cpp check.cpp complete.cpp console.cpp escape_controls.cpp
            flags.cpp list.cpp
            live.cpp man.cpp program.cpp progress.cpp render.cpp screensaver.cpp show.cpp
    USES starwheel_bake starwheel_terminal
    USES_PRIVATELY starwheel_cli11)
# Parsing flags needs no speed, and optimising CLI11 would be most of a first build.
target_compile_options(starwheel_cli PRIVATE -O0)
target_compile_definitions(starwheel_cli PRIVATE STARWHEEL_VERSION="${PROJECT_VERSION}")

if(WIN32)
    # Each is whole, so that the two without a console start no other program.
    function(windows_program target description)
        add_executable(${target} open_windows.cpp ${ARGN})
        target_link_libraries(${target} PRIVATE starwheel_cli starwheel_window)
        # As much stack as on Linux.
        target_link_options(${target} PRIVATE LINKER:--stack,8388608)
        starwheel_resources(${target} ${description})
    endfunction()
    windows_program(starwheel Starwheel main.cpp)
    # SDL's flags may ask for a program without a console, and this overrules them.
    target_link_options(starwheel PRIVATE -mconsole)
    windows_program(starwheel-designer "Starwheel designer" windows/designer_main.cpp)
    windows_program(starwheel-screensaver Starwheel
        windows/screensaver_main.cpp ../window/windows/screensaver_settings.rc)
    set_target_properties(starwheel-designer starwheel-screensaver PROPERTIES WIN32_EXECUTABLE ON)
    set_target_properties(starwheel-screensaver PROPERTIES OUTPUT_NAME Starwheel SUFFIX .scr)
    return()
endif()

# Loading SDL takes longer than many whole renders, so windows have a program of their own.
add_executable(starwheel-windows main.cpp open_windows.cpp)
target_link_libraries(starwheel-windows PRIVATE starwheel_cli starwheel_window)
set_target_properties(starwheel-windows PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)

add_executable(starwheel main.cpp posix/hand_over_windows.cpp)
target_link_libraries(starwheel PRIVATE starwheel_cli)
add_dependencies(starwheel starwheel-windows)
