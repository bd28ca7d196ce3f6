starwheel_library(export
    SOURCES clip.cpp file_set.cpp format.cpp job.cpp output.cpp pipeline.cpp raw.cpp
            threads.cpp webp.cpp
            gif/budget.cpp gif/gif.cpp gif/lzw.cpp gif/palette.cpp
            png/apng.cpp png/encoder.cpp png/png.cpp png/sequence.cpp png/sheet.cpp
            png/signature.cpp video/analysis.cpp video/bitrate.cpp
            video/codecs.cpp video/ffmpeg.cpp video/ffmpeg_process.cpp video/video_reader.cpp
            check_video.cpp quick_flash_check.cpp
    USES starwheel_engine starwheel_platform_io TBB::tbb
    USES_PRIVATELY PkgConfig::libdeflate PkgConfig::libwebp)
