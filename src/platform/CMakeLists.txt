# What the library and the plugins need too. It depends on nothing but the system.
set(sources file_system.cpp memory_file.cpp module.cpp pipe_reader.cpp)
# What only the program needs.
set(io_sources file.cpp signals.cpp standard_streams.cpp terminal.cpp)
if(WIN32)
    list(APPEND sources system.cpp)
else()
    list(APPEND sources file_stamp.cpp)
    list(APPEND io_sources replace_process.cpp)
endif()
list(TRANSFORM sources PREPEND ${system_folder}/)
list(TRANSFORM io_sources PREPEND ${system_folder}/)

starwheel_library(platform
    SOURCES file_watcher.cpp module.cpp ${sources}
    USES starwheel_base
    USES_PRIVATELY ${CMAKE_DL_LIBS})

if(STARWHEEL_PROGRAM)
    starwheel_library(platform_io
        SOURCES crash_cleanup.cpp file.cpp output.cpp process.cpp ${io_sources}
        USES starwheel_platform
        USES_PRIVATELY PkgConfig::libuv $<$<BOOL:${WIN32}>:winmm>)
endif()
