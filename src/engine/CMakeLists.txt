starwheel_library(engine
    SOURCES classic_source.cpp draw_order.cpp layer_source.cpp planner.cpp
            live_renderer.cpp param_values.cpp renderer.cpp
            flash_check.cpp flash_counter.cpp flash_guard.cpp flash_lookahead.cpp flash_sampler.cpp
            stripes.cpp
    USES starwheel_raster starwheel_scene)
