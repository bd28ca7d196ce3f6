starwheel_library(bake
    SOURCES bake.cpp dos.cpp
    USES starwheel_export
    USES_PRIVATELY starwheel_retro)
