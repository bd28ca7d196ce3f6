starwheel_library(export
    SOURCES clip.cpp clip_flash_check.cpp clip_renderer.cpp
            file_set.cpp format.cpp job.cpp output.cpp pipeline.cpp raw.cpp
            sequence.cpp threads.cpp webp.cpp exr/exr.cpp
            gif/budget.cpp gif/fit.cpp gif/gif.cpp gif/lossy_lzw.cpp gif/lzw.cpp
            gif/palette.cpp gif/style.cpp
            png/apng.cpp png/deflate.cpp png/encoder.cpp png/png.cpp png/sheet.cpp
            png/signature.cpp video/analysis.cpp video/bitrate.cpp
            video/codecs.cpp video/ffmpeg.cpp video/ffmpeg_process.cpp video/video_reader.cpp
            check_video.cpp quick_flash_check.cpp sound/decoded_sound.cpp sound/sound_track.cpp
    USES starwheel_assets starwheel_engine starwheel_platform_io TBB::tbb
    USES_PRIVATELY PkgConfig::libdeflate PkgConfig::libwebp)

# Loading OpenEXR would slow every start, so it waits until that format is written.
starwheel_module(exr exr/module.cpp)
target_link_libraries(starwheel-exr PRIVATE starwheel_base PkgConfig::openexr)
add_dependencies(starwheel_export starwheel-exr)
