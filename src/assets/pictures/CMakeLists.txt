# Each is loaded only for a picture that needs it, so that other scenes start no slower.
add_library(starwheel-pictures MODULE codecs.cpp color_profile.cpp jpeg.cpp orientation.cpp webp.cpp)
target_link_libraries(starwheel-pictures PRIVATE starwheel_base PkgConfig::picture_codecs)

add_library(starwheel-svg MODULE svg.cpp svg_limits.cpp)
target_link_libraries(starwheel-svg PRIVATE starwheel_base PkgConfig::svg)

set_target_properties(starwheel-pictures starwheel-svg PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)
add_dependencies(starwheel_assets starwheel-pictures starwheel-svg)
