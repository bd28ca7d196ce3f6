# Against an installed Starwheel:  cmake -S examples -B build/examples && cmake --build build/examples
cmake_minimum_required(VERSION 3.22)
project(starwheel_examples LANGUAGES C CXX)

if(NOT TARGET starwheel::starwheel)
    find_package(starwheel REQUIRED)
endif()

add_executable(still still.c)
target_link_libraries(still PRIVATE starwheel::starwheel)

find_package(SDL2 2.0.18 QUIET)
if(TARGET SDL2::SDL2)
    add_executable(title-screen title_screen.cpp)
    target_compile_features(title-screen PRIVATE cxx_std_20)
    target_link_libraries(title-screen PRIVATE starwheel::starwheel SDL2::SDL2)
else()
    message(STATUS "No SDL2, so the title screen is left out")
endif()
