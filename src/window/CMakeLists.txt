starwheel_library(window
    SOURCES display.cpp gui.cpp host_window.cpp listener.cpp player.cpp screensaver.cpp
            speaker.cpp streaming_texture.cpp
            designer/background_job.cpp designer/designer.cpp designer/file_controller.cpp
            designer/editor.cpp designer/export_dialog.cpp
            designer/file_dialog.cpp designer/font_list.cpp designer/inspector.cpp
            designer/layer_handles.cpp designer/layer_list.cpp designer/preset_strip.cpp
            designer/preview.cpp designer/thumbnails.cpp designer/timeline.cpp designer/tracks.cpp
            designer/value_editor.cpp designer/flash_status.cpp designer/widgets.cpp
    USES starwheel_live
    USES_PRIVATELY starwheel_imgui PkgConfig::sdl2 PkgConfig::fontconfig PkgConfig::x11)
target_compile_options(starwheel_window PRIVATE -O1)
