starwheel_library(assets
    SOURCES font_file.cpp picture_file.cpp png_file.cpp scene_file.cpp sound_file.cpp
    USES starwheel_audio starwheel_platform starwheel_scene
    USES_PRIVATELY PNG::PNG ${CMAKE_DL_LIBS})
target_compile_definitions(starwheel_assets PRIVATE STARWHEEL_FONTS=$<IF:$<BOOL:${STARWHEEL_FONTS}>,true,false>)
target_compile_definitions(starwheel_assets PRIVATE STARWHEEL_PICTURES=$<IF:$<BOOL:${STARWHEEL_PICTURES}>,true,false>)

if(STARWHEEL_PICTURES)
    add_subdirectory(pictures)
endif()

# Loading Pango takes longer than many whole renders, so it waits for a scene with text.
if(STARWHEEL_FONTS)
    add_library(starwheel-text MODULE
        font_match.cpp font_source.cpp pango_text.cpp ../platform/memory_file.cpp)
    target_link_libraries(starwheel-text PRIVATE starwheel_options PkgConfig::pango PkgConfig::fontconfig)
    set_target_properties(starwheel-text PROPERTIES
        PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/starwheel)
    add_dependencies(starwheel_assets starwheel-text)
endif()
