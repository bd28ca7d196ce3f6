# The layout is fixed, because the programs find each other by relative paths.
install(TARGETS starwheel DESTINATION bin)
install(TARGETS starwheel-text starwheel-windows DESTINATION libexec/starwheel)

set(generated ${PROJECT_BINARY_DIR}/share)
add_custom_command(OUTPUT ${generated}/starwheel.xml
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND starwheel screensaver --settings > ${generated}/starwheel.xml DEPENDS starwheel)
add_custom_target(starwheel-share ALL DEPENDS ${generated}/starwheel.xml)
install(FILES ${generated}/starwheel.xml DESTINATION share/xscreensaver/config)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/packaging/xscreensaver-hack
    DESTINATION libexec/xscreensaver RENAME starwheel)
