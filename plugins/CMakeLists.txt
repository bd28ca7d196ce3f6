# On Windows a plugin must link OBS's own library, which MinGW does not have.
if(NOT WIN32)
    add_subdirectory(obs)
endif()

find_path(starwheel_frei0r_header_INCLUDE_DIR frei0r.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT starwheel_frei0r_header_INCLUDE_DIR)
    message(STATUS "No frei0r.h, so the plugins for video editors are left out")
    return()
endif()

starwheel_header_library(starwheel_frei0r_header frei0r.h)
starwheel_library(frei0r
    SOURCES frei0r/composite.cpp frei0r/error_frame.cpp frei0r/host_time.cpp frei0r/instance.cpp
            frei0r/pace_meter.cpp frei0r/loaded_scene.cpp
    USES starwheel_api starwheel_fmt starwheel_frei0r_header starwheel_platform
    USES_PRIVATELY starwheel_hwy)
# It sees the core's Error, and the other files that of the C++ wrapper.
set_source_files_properties(frei0r/host_time.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(starwheel_frei0r PUBLIC .)

function(starwheel_plugin name type)
    add_library(frei0r-${name} MODULE frei0r/entry_points.cpp)
    target_compile_definitions(frei0r-${name} PRIVATE PLUGIN_TYPE=${type})
    target_link_libraries(frei0r-${name} PRIVATE starwheel_frei0r)
    # MLT closes a plugin between clips, and would otherwise load it again for each.
    starwheel_elf_link_options(frei0r-${name} LINKER:-z,nodelete)
    starwheel_export_only(frei0r-${name} f0r_)
    starwheel_resources(frei0r-${name} "Starwheel plugin for frei0r")
    set_target_properties(frei0r-${name} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/frei0r-1)
endfunction()
starwheel_plugin(starwheel F0R_PLUGIN_TYPE_SOURCE)
starwheel_plugin(starwheel_overlay F0R_PLUGIN_TYPE_FILTER)

add_executable(write-kdenlive-xml kdenlive/write_xml.cpp)
target_link_libraries(write-kdenlive-xml PRIVATE starwheel_frei0r)
set_target_properties(write-kdenlive-xml PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(kdenlive ${PROJECT_BINARY_DIR}/share/kdenlive)
add_custom_command(OUTPUT ${kdenlive}/generators/frei0r_starwheel.xml
    COMMAND write-kdenlive-xml ${kdenlive} DEPENDS write-kdenlive-xml)

add_custom_target(starwheel-plugins ALL DEPENDS ${kdenlive}/generators/frei0r_starwheel.xml)
add_dependencies(starwheel-plugins frei0r-starwheel frei0r-starwheel_overlay)

if(STARWHEEL_INSTALL)
    # Hosts look here, and in no folder for one architecture.
    install(TARGETS frei0r-starwheel frei0r-starwheel_overlay LIBRARY DESTINATION lib/frei0r-1)
    install(DIRECTORY ${kdenlive} DESTINATION share)
endif()
