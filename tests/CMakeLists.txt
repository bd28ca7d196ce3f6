find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
include(GoogleTest)

add_executable(starwheel-tests
    support/export_test.cpp support/main.cpp support/pictures.cpp support/reference_raster.cpp support/shell.cpp
    browser_test.cpp classic_test.cpp cli_test.cpp compose_test.cpp docs_test.cpp export_test.cpp
    flash_test.cpp gif_test.cpp light_test.cpp live_test.cpp loop_test.cpp motion_test.cpp
    picture_file_test.cpp polar_test.cpp raster_test.cpp renderer_test.cpp scene_test.cpp
    spiral_test.cpp sprite_test.cpp terminal_test.cpp timeline_test.cpp video_test.cpp window_test.cpp)
target_link_libraries(starwheel-tests PRIVATE
    starwheel_terminal starwheel_hwy GIF::GIF GTest::gmock PkgConfig::libdeflate
    PkgConfig::libwebpdemux rapidcheck)
target_compile_definitions(starwheel-tests PRIVATE
    PROGRAM_FOLDER="$<TARGET_FILE_DIR:starwheel>"
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(starwheel-tests PRIVATE -O1)
add_dependencies(starwheel-tests starwheel)
gtest_discover_tests(starwheel-tests DISCOVERY_MODE PRE_TEST)

add_test(NAME IncludesRunOneWay COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-includes)
