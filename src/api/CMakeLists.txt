starwheel_library(api
    SOURCES document.cpp edit.cpp error.cpp lent.cpp lent_picture.cpp lent_typeface.cpp renderer.cpp scene.cpp
            sound.cpp
    USES_PRIVATELY starwheel_engine $<TARGET_NAME_IF_EXISTS:starwheel_assets>)
target_compile_definitions(starwheel_api PRIVATE STARWHEEL_VERSION="${PROJECT_VERSION}")
if(EMSCRIPTEN)
    return()
endif()

add_library(starwheel-shared SHARED $<TARGET_OBJECTS:starwheel_api>)
add_library(starwheel::starwheel ALIAS starwheel-shared)
target_link_libraries(starwheel-shared PRIVATE starwheel_engine starwheel_assets)
target_include_directories(starwheel-shared INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
starwheel_export_only(starwheel-shared starwheel_)
starwheel_elf_link_options(starwheel-shared LINKER:--no-undefined)
starwheel_resources(starwheel-shared "Starwheel library")
set_target_properties(starwheel-shared PROPERTIES
    OUTPUT_NAME starwheel EXPORT_NAME starwheel LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
