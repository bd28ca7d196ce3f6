starwheel_library(assets
    SOURCES font_file.cpp picture_file.cpp png_file.cpp scene_file.cpp sound_file.cpp
    USES starwheel_audio starwheel_platform starwheel_scene
    USES_PRIVATELY PNG::PNG ${CMAKE_DL_LIBS})
target_compile_definitions(starwheel_assets PRIVATE STARWHEEL_FONTS=$<IF:$<BOOL:${STARWHEEL_FONTS}>,true,false>)
target_compile_definitions(starwheel_assets PRIVATE STARWHEEL_PICTURES=$<IF:$<BOOL:${STARWHEEL_PICTURES}>,true,false>)

if(TARGET PkgConfig::fontconfig)
    starwheel_library(font_config
        SOURCES ${system_folder}/font_config.cpp
        USES starwheel_platform PkgConfig::fontconfig)
endif()
if(STARWHEEL_PICTURES)
    add_subdirectory(pictures)
endif()

# Loading Pango takes longer than many whole renders, so it waits for a scene with text.
if(STARWHEEL_FONTS)
    starwheel_module(text font_match.cpp font_source.cpp pango_text.cpp)
    target_link_libraries(starwheel-text PRIVATE starwheel_font_config PkgConfig::pango)
    add_dependencies(starwheel_assets starwheel-text)
endif()
