find_program(NASM nasm REQUIRED)

# Assembles a DOS program into NAME.inc: its bytes, and the address of each patch_ symbol.
function(dos_program name source most_bytes)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
    execute_process(
        COMMAND ${NASM} -f bin -Werror ${ARGN} --before "[map symbols ${name}.map]"
                -I ${CMAKE_CURRENT_SOURCE_DIR}/ -o ${stem}.com ${CMAKE_CURRENT_SOURCE_DIR}/${source}
        WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
        COMMAND_ERROR_IS_FATAL ANY)
    file(SIZE ${stem}.com size)
    if(size GREATER most_bytes)
        message(FATAL_ERROR "${name}.com has ${size} bytes, and must fit in ${most_bytes}")
    endif()
    file(READ ${stem}.com bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    file(STRINGS ${stem}.map patches REGEX " patch_")
    list(TRANSFORM patches REPLACE "^.* ([0-9A-F]+) +patch_(.+)$" "{\"\\2\", 0x\\1}")
    list(JOIN patches ", " patches)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "{@bytes@},\n{@patches@}\n" @ONLY)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    outlaw.asm spiral.asm spiral_keys.inc vga.inc)
dos_program(spiral_com spiral.asm 256 -DKEYS)
dos_program(spiral_no_keys_com spiral.asm 128)
dos_program(outlaw_com outlaw.asm 256)

add_library(starwheel_retro INTERFACE)
target_include_directories(starwheel_retro INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
