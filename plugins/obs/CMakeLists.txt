pkg_check_modules(libobs libobs>=28)
if(NOT libobs_FOUND)
    message(STATUS "No libobs, so the OBS plugin is left out")
    return()
endif()

# The plugin does not link libobs, which OBS has loaded. So the package depends on no build of OBS.
add_library(starwheel_obs_headers INTERFACE)
target_include_directories(starwheel_obs_headers SYSTEM INTERFACE ${libobs_INCLUDE_DIRS})
target_compile_definitions(starwheel_obs_headers INTERFACE HAVE_OBSCONFIG_H)
# For the tests and the benchmark, which stand in for OBS.
add_library(starwheel_obs_library INTERFACE)
target_link_libraries(starwheel_obs_library INTERFACE starwheel_obs_headers ${libobs_LINK_LIBRARIES})

add_library(obs-starwheel MODULE
    audio_input.cpp edited_scene.cpp player.cpp properties.cpp render_thread.cpp source.cpp
    texture.cpp)
# obs.h renames the compiler's vector functions, which oneTBB's headers then declare again.
set_source_files_properties(player.cpp render_thread.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(obs-starwheel PRIVATE ..)
target_link_libraries(obs-starwheel PRIVATE
    starwheel_api starwheel_fast_float starwheel_fmt starwheel_obs_headers starwheel_platform TBB::tbb)
# oneTBB's threads outlive the sources, so the code must stay loaded. An OBS that lacks a function
# must refuse the plugin as it starts, and not crash during a stream.
starwheel_elf_link_options(obs-starwheel LINKER:-z,nodelete,-z,now)
if(APPLE)
    target_link_options(obs-starwheel PRIVATE LINKER:-undefined,dynamic_lookup)
endif()
starwheel_export_only(obs-starwheel obs_module_)
set_target_properties(obs-starwheel PROPERTIES
    PREFIX "" OUTPUT_NAME starwheel
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/obs-plugins)

if(NOT STARWHEEL_INSTALL)
    return()
endif()
install(TARGETS obs-starwheel LIBRARY DESTINATION lib/obs-plugins)
install(FILES LICENSE DESTINATION share/doc/starwheel RENAME copyright-obs-plugin)
# Debian's OBS looks in the folder for its architecture.
if(CMAKE_LIBRARY_ARCHITECTURE)
    set(link ${CMAKE_CURRENT_BINARY_DIR}/starwheel.so)
    file(CREATE_LINK ../../obs-plugins/starwheel.so ${link} SYMBOLIC)
    install(FILES ${link} DESTINATION lib/${CMAKE_LIBRARY_ARCHITECTURE}/obs-plugins)
endif()
