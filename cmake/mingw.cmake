# Cross-compiles for 64-bit Windows with Debian's MinGW. STARWHEEL_WINDOWS_PREFIX names the folder
# of libraries that scripts/windows builds.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Programs that load our plugins bring DLLs of their own, with the names that ours would have.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -static)
endforeach()

# Paths are UTF-8: see mend_filesystem_header in packaging/windows/dependencies.sh.
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${STARWHEEL_WINDOWS_PREFIX}/libstdc++)

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES STARWHEEL_WINDOWS_PREFIX)
set(CMAKE_FIND_ROOT_PATH ${STARWHEEL_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${STARWHEEL_WINDOWS_PREFIX}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static CACHE STRING "Arguments for pkg-config")
