# shellcheck shell=bash disable=SC2034,SC2154
# How each of Debian's source packages is built for Windows, with only the parts that Starwheel
# uses. A recipe runs in the unpacked source. The lists are in the order of building.

library_sources=(zlib libpng1.6 fmtlib highway libuv1 onetbb libdeflate libwebp libsdl2 imgui
    freetype expat fontconfig harfbuzz fribidi pcre2 libffi glib2.0 pixman cairo pango1.0
    libjpeg-turbo lcms2 libexif libxml2 gdk-pixbuf librsvg imath openexr)
codec_sources=(x264 x265 svt-av1 libvpx dav1d opus snappy libopenmpt)
test_sources=(googletest rapidcheck)

recipe_zlib() {
    CHOST=$host CC=$host-gcc-posix ./configure --static --prefix="$prefix" --uname=cross
    make -j "$jobs" install
}

recipe_libpng1.6() { with_cmake -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF; }

recipe_fmtlib() { with_cmake -DFMT_{DOC,TEST}=OFF; }

recipe_highway() { with_cmake -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF; }

recipe_libuv1() {
    cmake -S . -B out -G Ninja "${toolchain[@]}" -DCMAKE_C_FLAGS=-O2 -DBUILD_TESTING=OFF
    ninja -C out -j "$jobs" uv_a
    cp out/libuv_a.a "$prefix/lib/libuv.a"
    cp -r include "$prefix"
    describe libuv "-luv -lpsapi -liphlpapi -luserenv -lws2_32"
}

recipe_onetbb() { with_cmake -DTBB{_TEST,_STRICT,_ENABLE_IPO,MALLOC_BUILD}=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON; }

recipe_libdeflate() {
    from_files deflate lib/*.c lib/x86/*.c
    cp libdeflate.h "$prefix/include"
    describe libdeflate -ldeflate
}

recipe_libwebp() {
    with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
}

recipe_libsdl2() {
    with_cmake -DSDL_{SHARED,TEST,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER,LOCALE,OPENGLES,VULKAN,XINPUT}=OFF
    # The programs have their own main functions, and a console.
    sed -i -E 's/-lmingw32|-lSDL2main|-Dmain=SDL_main//g; s/-mwindows/-lgdi32/' "$prefix/lib/pkgconfig/sdl2.pc"
}

recipe_imgui() {
    cp "$prefix"/include/SDL2/*.h .
    from_files imgui imgui{,_draw,_tables,_widgets}.cpp backends/imgui_impl_sdl.cpp
    install -Dm644 -t "$prefix/include/imgui" im*.h
    install -Dm644 -t "$prefix/include/imgui/backends" backends/imgui_impl_sdl.h
    describe imgui "-limgui -limm32" "-I$prefix/include/imgui"
}

recipe_googletest() { with_cmake -DCMAKE_CXX_FLAGS_RELEASE=-O0; }

recipe_rapidcheck() { with_cmake -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DRC_ENABLE_GTEST=ON; }

recipe_freetype() { with_meson -Dpng=enabled -Dzlib=system -Dmmap=enabled; }

recipe_expat() {
    cd expat || return
    # Debian's patches compare it with 1.
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake
    with_cmake -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
    describe expat -lexpat -DXML_STATIC
}

recipe_fontconfig() { with_meson -Dcache-build=disabled; }

recipe_harfbuzz() { with_meson -Dfreetype=enabled -Dgdi=enabled -D{tests,docs}=disabled; }

recipe_fribidi() {
    leave_out bin test
    with_meson -Ddocs=false
    describe fribidi -lfribidi "-I$prefix/include/fribidi -DFRIBIDI_LIB_STATIC"
}

recipe_pcre2() {
    with_cmake -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
    describe libpcre2-8 -lpcre2-8 -DPCRE2_STATIC
}

recipe_libffi() {
    configure --disable-docs
    make_install
    describe libffi -lffi
}

recipe_glib2.0() {
    # GLib cannot be built without gettext, though nothing here is translated.
    cp "$root"/packaging/windows/untranslated/libintl.[ch] .
    from_files intl libintl.c
    cp libintl.h "$prefix/include"
    describe libintl -lintl
    sed -i "s/dependency('intl'/dependency('libintl'/" meson.build
    leave_out fuzzing tools
    with_meson -D{tests,xattr}=false -Dglib_debug=disabled
}

recipe_pixman() { with_meson -D{sse2,ssse3}=enabled; }

recipe_cairo() {
    # Its Windows locks are set up by a DllMain, which a static library lacks.
    sed -i 's/^#elif defined(_WIN32)/#elif 0/' src/cairo-mutex-impl-private.h
    sed -i 's/-Wp,-D_FORTIFY_SOURCE=2//' configure
    configure --disable-{win32,xlib,xcb,script,interpreter,trace} --enable-{ft,fc,gobject,pthread} \
        ax_cv_c_float_words_bigendian=no
    make_install -C src
    make_install -C util/cairo-gobject
}

recipe_pango1.0() {
    leave_out utils examples tests tools
    with_meson -D{fontconfig,freetype,cairo}=enabled
}

recipe_libjpeg-turbo() { with_cmake -D{ENABLE_SHARED,WITH_TURBOJPEG}=OFF -DCMAKE_INSTALL_LIBDIR="$prefix/lib"; }

recipe_lcms2() {
    cp include/*.h . && cp include/*.h "$prefix/include"
    from_files lcms2 src/*.c
    describe lcms2 -llcms2
}

recipe_libexif() {
    echo '#define GETTEXT_PACKAGE "libexif"' >config.h
    echo '#include <stdint.h>' >libexif/_stdint.h
    from_files exif libexif/*.c libexif/*/*.c
    install -Dm644 -t "$prefix/include/libexif" libexif/*.h
    describe libexif -lexif
}

recipe_libxml2() {
    with_cmake -DLIBXML2_WITH_{C14N,CATALOG,DEBUG,DOCB,FTP,HTML,HTTP,ICONV,LZMA,MODULES,PROGRAMS,PYTHON}=OFF \
        -DLIBXML2_WITH_{READER,SCHEMAS,SCHEMATRON,TESTS,WRITER,XINCLUDE,XPATH,XPTR,ZLIB}=OFF
    describe libxml-2.0 -lxml2 "-I$prefix/include/libxml2 -DLIBXML_STATIC"
}

recipe_gdk-pixbuf() {
    leave_out po thumbnailer docs
    with_meson -Dbuiltin_loaders=all -D{man,tests,installed_tests,gio_sniffing}=false
}

recipe_librsvg() {
    # Debian leaves out the source of windows-sys, so the one crate that calls it takes its portable way.
    sed -i 's/cfg(windows)/cfg(any())/' vendor/parking_lot_core/src/thread_parker/mod.rs
    # Cargo's lists name that file as it was, and files that Debian has removed. apt has checked the whole source.
    sed -i 's/"files": *{[^}]*}/"files":{}/' vendor/*/.cargo-checksum.json
    printf '%s\n' vendor/{js,web,windows}-sys/src/lib.rs | xargs -n 1 install -D /dev/null
    CARGO_HOME=$PWD/cargo-home RUSTC=/usr/bin/rustc PKG_CONFIG_ALLOW_CROSS=1 WINAPI_NO_BUNDLED_LIBRARIES=1 \
        CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=2 \
        /usr/bin/cargo build --frozen --release --lib --target x86_64-pc-windows-gnu -j "$jobs"
    cp target/*/release/liblibrsvg.a "$prefix/lib/librsvg-2.a"
    # Rust expects this variable of GLib's to come from a DLL.
    echo 'extern char g_param_spec_types; void *__imp_g_param_spec_types = &g_param_spec_types;' >imports.c
    from_files rsvg-imports imports.c
    install -Dm644 -t "$prefix/include/librsvg" include/librsvg/*.h
    describe librsvg-2.0 "-lrsvg-2 -lrsvg-imports -lbcrypt -luserenv -lws2_32"
    echo "Requires: gio-2.0 gdk-pixbuf-2.0 cairo-gobject pangocairo libxml-2.0" >>"$prefix/lib/pkgconfig/librsvg-2.0.pc"
}

recipe_imath() { with_cmake -DIMATH_INSTALL_PKG_CONFIG=ON -DIMATH_LIB_SUFFIX=; }

recipe_openexr() {
    sed -i -E '/OpenEXR(Core|Util)/d' src/lib/CMakeLists.txt
    with_cmake -DOPENEXR_{BUILD_TOOLS,INSTALL_TOOLS,INSTALL_EXAMPLES}=OFF -DOPENEXR_LIB_SUFFIX=
    describe OpenEXR "-lOpenEXR -lIlmThread -lIex -lImath -lz" "-I$prefix/include/OpenEXR -I$prefix/include/Imath"
}

recipe_x264() {
    CC=$host-gcc-posix ./configure --host="$host" --cross-prefix="$host-" --prefix="$prefix" --enable-static \
        --disable-{cli,opencl} --bit-depth=8 --chroma-format=420
    make_install
}

recipe_x265() {
    cd source || return
    with_cmake -DHIGH_BIT_DEPTH=ON -DENABLE_{SHARED,CLI}=OFF
    describe x265 "-lx265 -lstdc++"
}

recipe_svt-av1() { with_cmake -DBUILD_{APPS,DEC}=OFF -DENABLE_NASM=ON; }

recipe_libvpx() {
    CROSS=$host- CC=$host-gcc-posix CXX=$host-g++-posix ./configure --target=x86_64-win64-gcc --prefix="$prefix" \
        --as=nasm --enable-realtime-only --disable-{examples,tools,docs,unit-tests,vp8-encoder,dependency-tracking}
    make_install
}

recipe_dav1d() { with_meson -Denable_{tools,tests}=false; }

recipe_opus() {
    configure --disable-{doc,extra-programs,stack-protector} CFLAGS="-O2 -D_FORTIFY_SOURCE=0"
    make_install
}

recipe_snappy() {
    # Debian's patch adds a second static library of the same name.
    sed -i '/snappy-static PROPERTIES OUTPUT_NAME/d' CMakeLists.txt
    with_cmake -DSNAPPY_BUILD_{TESTS,BENCHMARKS}=OFF
}

recipe_libopenmpt() {
    configure --disable-{openmpt123,examples,tests,doxygen-doc} \
        --without-{mpg123,ogg,vorbis,vorbisfile,portaudio,portaudiocpp,sndfile,flac}
    make_install
    describe libopenmpt "-lopenmpt -lz -lstdc++ -lole32 -lrpcrt4"
}

recipe_ffmpeg() {
    # What Starwheel writes, and then the sound and video that users are likely to bring.
    ./configure --prefix="$prefix" --target-os=mingw32 --arch=x86_64 --cross-prefix="$host-" \
        --cc="$host-gcc-posix" --cxx="$host-g++-posix" --pkg-config=pkg-config --pkg-config-flags=--static \
        --extra-cflags="-I$prefix/include" --extra-ldflags="-static -L$prefix/lib" --optflags=-O2 \
        --disable-{everything,autodetect,network,avdevice,postproc,doc,debug} \
        --enable-{gpl,w32threads,zlib} --enable-lib{x264,x265,svtav1,vpx,dav1d,opus,snappy,openmpt} \
        --enable-protocol={file,pipe} \
        --enable-filter={aformat,anull,aresample,atrim,format,metadata,null,pan,scale,setparams,setpts,setsar,settb,trim} \
        --enable-encoder={libx264,libx265,libsvtav1,libvpx_vp9,hap,prores_ks,ffv1,rawvideo} \
        --enable-encoder={aac,libopus,flac,pcm_s24le,pcm_f32le} \
        --enable-muxer={mp4,mov,webm,matroska,rawvideo,pcm_s24le,pcm_f32le} \
        --enable-bsf={aac_adtstoasc,extract_extradata,h264_mp4toannexb,vp9_superframe} \
        --enable-demuxer={rawvideo,pcm_f32le,concat,mov,matroska,avi,flv,mpegts,mpegps,mxf,yuv4mpegpipe,gif,apng} \
        --enable-demuxer={image2,image_png_pipe,image_jpeg_pipe,image_webp_pipe} \
        --enable-demuxer={wav,w64,aiff,caf,mp3,aac,ac3,eac3,flac,ogg,asf,wv,ape,libopenmpt} \
        --enable-decoder={rawvideo,h264,hevc,libdav1d,libvpx_vp8,libvpx_vp9,prores,hap,ffv1,dnxhd,qtrle,utvideo} \
        --enable-decoder={mpeg2video,mpeg4,mjpeg,gif,apng,png,webp} \
        --enable-decoder={mp3float,mp2float,aac,ac3,eac3,flac,alac,vorbis,opus,wmav2,wavpack,ape,adpcm_ms,adpcm_ima_wav,'pcm_*'} \
        --enable-parser={h264,hevc,av1,vp8,vp9,mpegvideo,mpeg4video,mjpeg,gif,png,webp,mpegaudio,aac,ac3,flac,vorbis,opus}
    make -j "$jobs" install
}
