# These link only under the fuzz preset; scripts/fuzz runs them.
foreach(name colors keyframes overrides scenes sizes times)
    add_executable(fuzz-${name} ${name}.cpp entry.cpp)
    target_link_libraries(fuzz-${name} PRIVATE starwheel_scene)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
