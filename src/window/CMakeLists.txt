starwheel_library(window
    SOURCES display.cpp gui.cpp listener.cpp player.cpp screensaver.cpp
            speaker.cpp streaming_texture.cpp
            designer/background_job.cpp designer/designer.cpp designer/file_controller.cpp
            designer/editor.cpp designer/export_dialog.cpp
            designer/font_list.cpp designer/inspector.cpp
            designer/layer_handles.cpp designer/layer_list.cpp designer/preset_strip.cpp
            designer/preview.cpp designer/thumbnails.cpp designer/timeline.cpp designer/tracks.cpp
            designer/value_editor.cpp designer/flash_status.cpp designer/widgets.cpp
            ${system_folder}/desktop.cpp ${system_folder}/file_dialog.cpp
    USES starwheel_live
    USES_PRIVATELY starwheel_font_config starwheel_imgui PkgConfig::sdl2)
target_compile_options(starwheel_window PRIVATE -O1)

if(WIN32)
    target_sources(starwheel_window PRIVATE
        windows/host_window.cpp windows/screensaver_settings.cpp windows/system_dialogs.cpp)
elseif(x11_FOUND)
    target_sources(starwheel_window PRIVATE posix/x11_host_window.cpp)
    target_link_libraries(starwheel_window PRIVATE PkgConfig::x11)
else()
    message(STATUS "No X11, so the screensaver cannot draw in xscreensaver's window")
    target_sources(starwheel_window PRIVATE posix/no_host_window.cpp)
endif()
