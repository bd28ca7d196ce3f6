# Each is loaded only for a picture that needs it, so that other scenes start no slower.
starwheel_module(pictures codecs.cpp color_profile.cpp jpeg.cpp orientation.cpp webp.cpp)
target_link_libraries(starwheel-pictures PRIVATE starwheel_base PkgConfig::picture_codecs)

starwheel_module(svg svg.cpp svg_limits.cpp)
target_link_libraries(starwheel-svg PRIVATE starwheel_font_config PkgConfig::svg)

add_dependencies(starwheel_assets starwheel-pictures starwheel-svg)
