starwheel_library(raster
    SOURCES band.cpp bins.cpp blend.cpp convert.cpp covering.cpp deep_resolve.cpp deep_yuv.cpp dots.cpp
            enlarge.cpp packed_field.cpp pixels.cpp rasteriser.cpp resolve.cpp soft_band.cpp streaks.cpp
            yuv.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)
