add_subdirectory(fuzz)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(starwheel-tests ${support})
target_link_libraries(starwheel-tests PRIVATE
    starwheel_api starwheel_assets starwheel_engine starwheel_hwy GTest::gmock PNG::PNG
    PkgConfig::libdeflate rapidcheck)
target_compile_definitions(starwheel-tests PRIVATE
    PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(starwheel-tests PRIVATE -O1)

# The core alone. tests/windows has the checks of the program for Windows.
if(NOT STARWHEEL_PROGRAM OR WIN32)
    foreach(name api classic compose covering editing flash light lit_spiral loop motion music palette particle picture_alpha planet png_input polar property raster renderer
            scene scene_input spiral sprite stored_scene typed_input work wormhole)
        target_sources(starwheel-tests PRIVATE ${name}_test.cpp)
    endforeach()
    # These take too long under the sanitisers.
    if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        foreach(name billboard camera crawl focus galaxy lens live_change nebula nebula3d sky text)
            target_sources(starwheel-tests PRIVATE ${name}_test.cpp)
        endforeach()
    endif()
    # These fixtures run the program.
    gtest_discover_tests(starwheel-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        TEST_FILTER "-*Shell.*:Compose.*")
    return()
endif()

find_package(GIF REQUIRED)
pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
target_sources(starwheel-tests PRIVATE ${sources})
target_link_libraries(starwheel-tests PRIVATE
    starwheel_terminal ${CMAKE_DL_LIBS} GIF::GIF PkgConfig::libwebpdemux PkgConfig::openexr
    PkgConfig::picture_codecs)
add_dependencies(starwheel-tests starwheel)
gtest_discover_tests(starwheel-tests DISCOVERY_MODE PRE_TEST)

add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
foreach(example still title-screen)
    target_link_libraries(${example} PRIVATE starwheel_options)
endforeach()
add_dependencies(starwheel-tests starwheel-plugins still title-screen)
target_link_libraries(starwheel-tests PRIVATE starwheel_frei0r)
# Another's program can load a sanitised library only after the sanitiser, and has its own leaks.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so
        OUTPUT_VARIABLE sanitiser OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(as_host "LD_PRELOAD=${sanitiser} ASAN_OPTIONS=detect_leaks=0")
endif()
set_property(SOURCE examples_test.cpp frei0r_test.cpp frei0r_time_test.cpp limits_test.cpp
    APPEND PROPERTY COMPILE_DEFINITIONS
    AS_HOST="env ${as_host}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")

if(TARGET obs-starwheel)
    add_subdirectory(obs)
endif()

add_test(NAME IncludesRunOneWay COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-includes)
