# The presets of each kind, in the order that `starwheel list` shows them.
set(kinds stars spirals composed classics)
set(stars cruise warp tunnel parallax vortex retro fizz)
set(spirals spiral rays rings)
set(composed hyperjump deep-space pulse starting-soon cracktro parallax-tiles)
set(classics outlaw asphyxia mac stos bubbles k29 k29-pascal)

set(rows "")
foreach(kind IN LISTS kinds)
    foreach(name IN LISTS ${kind})
        file(READ ${name}.toml text)
        string(APPEND rows "{\"${name}\", \"${kind}\", R\"toml(${text})toml\"},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.toml)
    endforeach()
endforeach()
file(CONFIGURE OUTPUT presets.inc CONTENT "@rows@" @ONLY)

add_library(starwheel_presets INTERFACE)
target_include_directories(starwheel_presets INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
