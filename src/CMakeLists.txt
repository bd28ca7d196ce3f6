starwheel_library(base
    SOURCES color.cpp curve.cpp error.cpp light.cpp literal.cpp param.cpp size.cpp text.cpp time.cpp
    USES starwheel_fmt)

starwheel_library(raster
    SOURCES band.cpp bins.cpp blend.cpp convert.cpp covering.cpp deep_resolve.cpp deep_yuv.cpp dots.cpp
            enlarge.cpp packed_field.cpp pixels.cpp rasteriser.cpp resolve.cpp streaks.cpp yuv.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)

starwheel_library(effects
    SOURCES cycle.cpp effect.cpp gradient.cpp image.cpp pen.cpp star_style.cpp texture.cpp
            nebula/clouds.cpp nebula/nebula.cpp
            text/animation.cpp text/pixel_font.cpp text/text.cpp
            classic/asphyxia.cpp classic/k29.cpp classic/k29_pascal.cpp classic/mac.cpp
            classic/outlaw.cpp
            polar/animation.cpp polar/atari.cpp polar/polar.cpp
            spiral/field.cpp spiral/gradient.cpp spiral/spiral.cpp
            starfield/animation.cpp starfield/flight.cpp starfield/sheet.cpp
            starfield/starfield.cpp starfield/survey.cpp starfield/world.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)

starwheel_library(scene
    SOURCES document.cpp edit.cpp layer_edit.cpp presets.cpp read.cpp reference.cpp scene.cpp
            timing.cpp toml_values.cpp
    USES starwheel_effects
    USES_PRIVATELY starwheel_presets starwheel_toml)

starwheel_library(engine
    SOURCES flash_sampler.cpp flash_screen.cpp renderer.cpp
    USES starwheel_raster starwheel_scene)

# The core ends here.
if(EMSCRIPTEN)
    return()
endif()

starwheel_library(assets
    SOURCES font_file.cpp png_file.cpp scene_file.cpp
    USES starwheel_scene
    USES_PRIVATELY PNG::PNG ${CMAKE_DL_LIBS})

# Loading Pango takes longer than many whole renders, so it waits for a scene with text.
add_library(starwheel-text MODULE assets/pango_text.cpp)
target_link_libraries(starwheel-text PRIVATE starwheel_options PkgConfig::pango PkgConfig::fontconfig)
set_target_properties(starwheel-text PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)
add_dependencies(starwheel_assets starwheel-text)

starwheel_library(export
    SOURCES child.cpp clip.cpp file_set.cpp format.cpp job.cpp output.cpp pipeline.cpp raw.cpp
            threads.cpp webp.cpp
            gif/budget.cpp gif/gif.cpp gif/lzw.cpp gif/palette.cpp
            png/apng.cpp png/encoder.cpp png/png.cpp png/sheet.cpp
            video/codecs.cpp video/ffmpeg.cpp
    USES starwheel_engine TBB::tbb
    USES_PRIVATELY PkgConfig::libdeflate PkgConfig::libwebp)

starwheel_library(live
    SOURCES clock.cpp draft.cpp keys.cpp playback.cpp show.cpp
    USES starwheel_assets starwheel_export)

starwheel_library(terminal
    SOURCES canvas.cpp painter.cpp player.cpp tty.cpp
    USES starwheel_live)

starwheel_library(window
    SOURCES display.cpp gui.cpp host_window.cpp player.cpp screensaver.cpp
            designer/background.cpp designer/designer.cpp designer/desk.cpp
            designer/editor.cpp designer/export_dialog.cpp
            designer/file_dialog.cpp designer/gallery.cpp designer/inspector.cpp
            designer/layer_list.cpp designer/preview.cpp designer/timeline.cpp
            designer/value_editor.cpp designer/widgets.cpp
    USES starwheel_live
    USES_PRIVATELY starwheel_imgui PkgConfig::sdl2 PkgConfig::fontconfig PkgConfig::x11)

starwheel_library(cli
    SOURCES bench.cpp check.cpp console.cpp interrupt.cpp list.cpp live.cpp main.cpp progress.cpp
            render.cpp scene_flags.cpp screensaver.cpp show.cpp
    USES starwheel_terminal
    USES_PRIVATELY CLI11::CLI11)
target_compile_definitions(starwheel_cli PRIVATE STARWHEEL_VERSION="${PROJECT_VERSION}")
# Parsing flags needs no speed, and optimising CLI11 would be most of a first build.
target_compile_options(starwheel_cli PRIVATE -O0)
target_compile_options(starwheel_window PRIVATE -O1)

# Loading SDL takes longer than many whole renders, so windows have a program of their own.
add_executable(starwheel-windows cli/open_windows.cpp)
target_link_libraries(starwheel-windows PRIVATE starwheel_cli starwheel_window)
set_target_properties(starwheel-windows PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)

add_executable(starwheel cli/hand_over_windows.cpp)
target_link_libraries(starwheel PRIVATE starwheel_cli)
add_dependencies(starwheel starwheel-windows)

include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)
