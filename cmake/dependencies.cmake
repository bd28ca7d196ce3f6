# A library used as headers alone. Only its own folder is exposed, through a link, because a cross
# compiler must not see the rest of the host's headers.
function(starwheel_header_library target header)
    find_path(${target}_INCLUDE_DIR ${header} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    if(CMAKE_HOST_WIN32)
        # Making a link takes a privilege there.
        set(view ${${target}_INCLUDE_DIR})
    else()
        string(REGEX REPLACE "/.*" "" top ${header})
        set(view ${PROJECT_BINARY_DIR}/headers/${target})
        file(MAKE_DIRECTORY ${view})
        file(CREATE_LINK ${${target}_INCLUDE_DIR}/${top} ${view}/${top} SYMBOLIC)
    endif()
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${view})
    target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

# The packaged toml++ library throws, and the core does not.
starwheel_header_library(starwheel_toml toml++/toml.h
    TOML_EXCEPTIONS=0 TOML_ENABLE_FORMATTERS=0 TOML_MAX_NESTED_VALUES=16)
# libc++ has no std::from_chars for floating point, and strtod follows the host program's locale.
starwheel_header_library(starwheel_fast_float fast_float/fast_float.h)
# For its FFT, which needs no compiled library on the web.
starwheel_header_library(starwheel_eigen eigen3/signature_of_eigen3_matrix_library
    EIGEN_MPL2_ONLY EIGEN_NO_IO EIGEN_DONT_VECTORIZE)

if(EMSCRIPTEN)
    starwheel_header_library(starwheel_fmt fmt/format.h FMT_HEADER_ONLY)
    starwheel_header_library(starwheel_hwy hwy/highway.h HWY_COMPILE_ONLY_STATIC)
    target_compile_options(starwheel_hwy INTERFACE -msimd128)
    return()
endif()

find_package(fmt REQUIRED)
add_library(starwheel_fmt INTERFACE)
target_link_libraries(starwheel_fmt INTERFACE fmt::fmt)

# The kernels are written for vectors of 128 and 256 bits, and base/avx512.h adds 512. Under
# GCC 12.2 Highway would fall back to single lanes; the tests check its emulated vectors instead.
find_package(hwy REQUIRED)
add_library(starwheel_hwy INTERFACE)
target_link_libraries(starwheel_hwy INTERFACE hwy::hwy)
target_compile_definitions(starwheel_hwy INTERFACE
    HWY_BROKEN_EMU128=0
    # After Highway 1.0.3, HWY_NEON needs AES, which a Raspberry Pi 4 lacks. The next bit is plain NEON.
    "STARWHEEL_SIMD_TARGETS=(HWY_AVX2|HWY_SSE4|HWY_NEON|(HWY_NEON*2)|HWY_EMU128)"
    "HWY_DISABLED_TARGETS=(~STARWHEEL_SIMD_TARGETS)"
    # Every 64-bit Arm CPU has NEON, so Highway need not ask. If it can ask, it marks the kernels as
    # needing AES, and GCC then fails to inline vectors into implicit constructors.
    TOOLCHAIN_MISS_SYS_AUXV_H)

find_package(PNG REQUIRED)

if(STARWHEEL_FONTS OR STARWHEEL_PICTURES OR STARWHEEL_PROGRAM)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
endif()
if(STARWHEEL_FONTS)
    pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangocairo pangofc freetype2)
endif()
if(STARWHEEL_PICTURES)
    pkg_check_modules(picture_codecs REQUIRED IMPORTED_TARGET lcms2 libexif libjpeg libwebpdemux)
    pkg_check_modules(svg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52 gdk-pixbuf-2.0 libxml-2.0)
endif()
if(NOT STARWHEEL_PROGRAM)
    return()
endif()

# A static oneTBB names the threads library without finding it.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
starwheel_header_library(starwheel_cli11 CLI/CLI.hpp)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(openexr REQUIRED IMPORTED_TARGET OpenEXR>=3)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.41)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
# For drawing in xscreensaver's window.
if(NOT WIN32 AND NOT APPLE)
    pkg_check_modules(x11 IMPORTED_TARGET x11)
endif()

# Debian describes Dear ImGui to pkg-config. conda-forge's CMake file would ask for Vulkan's headers.
add_library(starwheel_imgui INTERFACE)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
find_path(imgui_SDL2_BACKEND imgui_impl_sdl2.h)
if(imgui_FOUND AND NOT imgui_SDL2_BACKEND)
    target_link_libraries(starwheel_imgui INTERFACE PkgConfig::imgui)
else()
    find_library(imgui_LIBRARY imgui REQUIRED)
    target_include_directories(starwheel_imgui SYSTEM INTERFACE ${imgui_SDL2_BACKEND})
    target_link_libraries(starwheel_imgui INTERFACE ${imgui_LIBRARY})
endif()
