starwheel_library(raster
    SOURCES band.cpp bins.cpp blend.cpp convert.cpp covering.cpp resolve16.cpp yuv16.cpp dots.cpp
            enlarge.cpp packed_field.cpp pixels.cpp rasteriser.cpp resolve.cpp low_res_band.cpp streaks.cpp
            yuv.cpp
            brush_queue.cpp figures.cpp hdr_band.cpp hdr_rasteriser.cpp resolve_whole.cpp shaded.cpp
            lens/apply.cpp lens/gather.cpp lens/lens_pass.cpp lens/posterize.cpp lens/pyramid.cpp
            lens/scatter.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)
