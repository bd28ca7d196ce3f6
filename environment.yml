# Builds and runs Starwheel on systems without apt; see docs/installing.md.
name: starwheel
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - nasm
  - pkg-config
  - cli11
  - eigen
  - fast_float
  - fmt
  - imgui
  - lcms2
  - libdeflate
  - libexif
  - libhwy
  - libjpeg-turbo
  - libpng
  - librsvg
  - libuv
  - libwebp-base
  - libxml2-devel
  - openexr
  - sdl2
  - tbb-devel
  - tomlplusplus
  - ffmpeg
  - font-ttf-roboto
  # Pango and Xlib, with all that their pkg-config files name.
  - pango
  - expat
  - fontconfig
  - freetype
  - glib
  - harfbuzz
  - xorg-libx11
  - xorg-xorgproto
  - zlib
