find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(starwheel-tests ${sources})
target_link_libraries(starwheel-tests PRIVATE
    starwheel_api starwheel_terminal starwheel_hwy ${CMAKE_DL_LIBS} GIF::GIF GTest::gmock PkgConfig::libdeflate
    PkgConfig::libwebpdemux rapidcheck)
target_compile_definitions(starwheel-tests PRIVATE
    PROGRAM_FOLDER="$<TARGET_FILE_DIR:starwheel>"
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(starwheel-tests PRIVATE -O1)
add_dependencies(starwheel-tests starwheel)
gtest_discover_tests(starwheel-tests DISCOVERY_MODE PRE_TEST)

add_test(NAME IncludesRunOneWay COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-includes)
