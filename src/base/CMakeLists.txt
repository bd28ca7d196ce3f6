starwheel_library(base
    SOURCES bitmap.cpp color.cpp color_syntax.cpp curve.cpp error.cpp light.cpp literal.cpp
            oklab.cpp param.cpp size.cpp slider.cpp srgb.cpp text.cpp time.cpp
    USES starwheel_fmt
    USES_PRIVATELY starwheel_fast_float)
