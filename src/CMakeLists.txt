starwheel_library(base
    SOURCES color.cpp error.cpp light.cpp param.cpp size.cpp text.cpp time.cpp
    USES starwheel_fmt)

starwheel_library(raster
    SOURCES band.cpp bins.cpp convert.cpp covering.cpp deep_resolve.cpp deep_yuv.cpp dots.cpp
            enlarge.cpp packed_field.cpp pixels.cpp rasteriser.cpp resolve.cpp streaks.cpp yuv.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)

starwheel_library(effects
    SOURCES effect.cpp pen.cpp star_style.cpp texture.cpp
            classic/asphyxia.cpp classic/k29.cpp classic/k29_pascal.cpp classic/mac.cpp
            classic/outlaw.cpp
            polar/animation.cpp polar/atari.cpp polar/polar.cpp
            spiral/field.cpp spiral/gradient.cpp spiral/spiral.cpp
            starfield/animation.cpp starfield/flight.cpp starfield/sheet.cpp
            starfield/starfield.cpp starfield/survey.cpp starfield/world.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)

starwheel_library(scene
    SOURCES document.cpp edit.cpp presets.cpp read.cpp reference.cpp scene.cpp timing.cpp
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
    SOURCES png_file.cpp scene_file.cpp
    USES starwheel_scene
    USES_PRIVATELY PNG::PNG)

starwheel_library(export
    SOURCES child.cpp clip.cpp file_set.cpp format.cpp job.cpp output.cpp pipeline.cpp raw.cpp
            threads.cpp webp.cpp
            gif/budget.cpp gif/gif.cpp gif/lzw.cpp gif/palette.cpp
            png/apng.cpp png/encoder.cpp png/png.cpp png/sheet.cpp
            video/codecs.cpp video/ffmpeg.cpp
    USES starwheel_engine TBB::tbb
    USES_PRIVATELY PkgConfig::libdeflate PkgConfig::libwebp)

add_executable(starwheel
    cli/bench.cpp cli/check.cpp cli/console.cpp cli/interrupt.cpp cli/list.cpp cli/main.cpp
    cli/progress.cpp cli/render.cpp cli/scene_flags.cpp cli/show.cpp)
target_link_libraries(starwheel PRIVATE starwheel_assets starwheel_export CLI11::CLI11)
target_compile_definitions(starwheel PRIVATE STARWHEEL_VERSION="${PROJECT_VERSION}")
# Parsing flags needs no speed, and optimising CLI11 would be most of a first build.
target_compile_options(starwheel PRIVATE -O0)
