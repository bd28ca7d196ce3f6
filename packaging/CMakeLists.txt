# The layout is fixed, because the parts find each other by relative paths.
include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${generated})

install(TARGETS starwheel-shared EXPORT starwheel
    RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/starwheel DESTINATION include)
install(EXPORT starwheel NAMESPACE starwheel:: FILE starwheel-config.cmake DESTINATION lib/cmake/starwheel)
write_basic_package_version_file(${generated}/starwheel-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/starwheel-config-version.cmake DESTINATION lib/cmake/starwheel)
configure_file(starwheel.pc.in ${generated}/starwheel.pc @ONLY)
install(FILES ${generated}/starwheel.pc DESTINATION lib/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/starwheel RENAME copyright)
if(STARWHEEL_FONTS)
    install(TARGETS starwheel-text DESTINATION libexec/starwheel)
endif()
if(STARWHEEL_PICTURES)
    install(TARGETS starwheel-pictures starwheel-svg DESTINATION libexec/starwheel)
endif()
if(NOT STARWHEEL_PROGRAM)
    return()
endif()

install(TARGETS starwheel DESTINATION bin)
install(TARGETS starwheel-exr DESTINATION libexec/starwheel)
# The manual, with what it links to.
set(manual README.md CHANGELOG.md LICENSE)
set(manual_folders docs examples retro)
list(TRANSFORM manual PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM manual_folders PREPEND ${PROJECT_SOURCE_DIR}/)
install(FILES ${manual} DESTINATION share/doc/starwheel)
install(DIRECTORY ${manual_folders} DESTINATION share/doc/starwheel USE_SOURCE_PERMISSIONS
    REGEX "/retro/CMakeLists.txt$" EXCLUDE)

# A file that the program prints, from the tables that it runs on.
function(install_printed name destination)
    add_custom_command(OUTPUT ${generated}/${name} DEPENDS starwheel
        COMMAND starwheel ${ARGN} > ${generated}/${name})
    add_custom_target(print-${name} ALL DEPENDS ${generated}/${name})
    install(FILES ${generated}/${name} DESTINATION ${destination})
endfunction()
install_printed(scene.schema.json share/starwheel list --schema)

if(WIN32)
    install(TARGETS starwheel-designer starwheel-screensaver DESTINATION bin)
    return()
endif()

install(TARGETS starwheel-windows DESTINATION libexec/starwheel)
install(PROGRAMS xscreensaver-hack DESTINATION libexec/xscreensaver RENAME starwheel)
install(FILES starwheel.desktop DESTINATION share/applications)
install(FILES starwheel.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES completions/starwheel.bash DESTINATION share/bash-completion/completions RENAME starwheel)
install(FILES completions/starwheel.fish DESTINATION share/fish/vendor_completions.d)
# Debian's zsh looks in the second folder under /usr, and others in the first.
foreach(folder site-functions vendor-completions)
    install(FILES completions/starwheel.zsh DESTINATION share/zsh/${folder} RENAME _starwheel)
endforeach()
install_printed(starwheel.xml share/xscreensaver/config screensaver --settings)
install_printed(starwheel.1.gz share/man/man1 man | gzip -9n)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Starwheel developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Renders the demoscene's starfields, bubbles and spirals to video, GIF and
sprite sheets, or plays them in a window, a terminal or as a screensaver.
Includes the C library, a source for OBS and frei0r plugins for video editors.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-color-emoji")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "kdenlive, obs-studio, xscreensaver")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
