starwheel_library(window
    SOURCES display.cpp gui.cpp host_window.cpp player.cpp streaming_texture.cpp screensaver.cpp
            designer/background_job.cpp designer/designer.cpp designer/file_controller.cpp
            designer/editor.cpp designer/export_dialog.cpp
            designer/file_dialog.cpp designer/gallery.cpp designer/inspector.cpp
            designer/layer_list.cpp designer/preview.cpp designer/timeline.cpp
            designer/value_editor.cpp designer/flash_status.cpp designer/widgets.cpp
    USES starwheel_live
    USES_PRIVATELY starwheel_imgui PkgConfig::sdl2 PkgConfig::fontconfig PkgConfig::x11)
target_compile_options(starwheel_window PRIVATE -O1)
