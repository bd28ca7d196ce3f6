starwheel_library(bake
    SOURCES bake.cpp dos.cpp layout.cpp plan_animation.cpp record.cpp source_text.cpp st_flashes.cpp
    USES starwheel_export
    USES_PRIVATELY starwheel_retro)
