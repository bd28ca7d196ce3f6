starwheel_library(engine
    SOURCES flash_guard.cpp flash_sampler.cpp flash_screen.cpp renderer.cpp
    USES starwheel_raster starwheel_scene)
