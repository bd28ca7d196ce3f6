# What the library and the plugins need too. It depends on nothing but the system.
starwheel_library(platform
    SOURCES file_stamp.cpp file_watcher.cpp module.cpp pipe_reader.cpp
    USES starwheel_base
    USES_PRIVATELY ${CMAKE_DL_LIBS})

if(STARWHEEL_PROGRAM)
    starwheel_library(platform_io
        SOURCES crash_cleanup.cpp file.cpp output.cpp process.cpp signals.cpp
                standard_streams.cpp terminal.cpp
        USES starwheel_platform
        USES_PRIVATELY PkgConfig::libuv)
endif()
