starwheel_library(raster
    SOURCES band.cpp bins.cpp blend.cpp convert.cpp covering.cpp resolve16.cpp yuv16.cpp dots.cpp
            enlarge.cpp packed_field.cpp pixels.cpp rasteriser.cpp resolve.cpp low_res_band.cpp streaks.cpp
            yuv.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)
