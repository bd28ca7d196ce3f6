starwheel_library(engine
    SOURCES classic_source.cpp layer_source.cpp planner.cpp
            flash_guard.cpp flash_sampler.cpp flash_screen.cpp renderer.cpp
    USES starwheel_raster starwheel_scene)
