# Another project that uses Starwheel: installed, or fetched from REPOSITORY.
cmake_minimum_required(VERSION 3.22)
project(embedding LANGUAGES CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(starwheel GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(starwheel)
else()
    find_package(starwheel 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(threads threads.cpp)
target_link_libraries(threads PRIVATE starwheel::starwheel Threads::Threads)
set_target_properties(threads PROPERTIES CXX_STANDARD 11)
