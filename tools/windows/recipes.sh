# shellcheck shell=bash
# One recipe for each of Debian's source packages. A recipe keeps those of Debian's settings that
# can change a pack, and leaves out what Kiln does not call. Its own files are files/NAME.*.
# shellcheck disable=SC2034,SC2153,SC2154  # The script `libraries` and its parts share variables.

# Each comes after those that it needs.
LIBRARIES=(
    gcc-mingw-w64 mingw-w64 ninja-build googletest
    cli11 glm nlohmann-json3 robin-map highway utfcpp
    fmtlib tomlplusplus xxhash sqlite3 openssl
    zlib libdeflate libzstd brotli xz-utils
    libpng1.6 libstb astc-encoder libwebp libjpeg-turbo lerc tiff imath openexr openimageio
    icu expat freetype fontconfig graphite2 harfbuzz
    libxml2 libzip minizip libxlsxwriter curl
    libogg libvorbis flac opus mpg123 lame libsndfile libsamplerate
    meshoptimizer tinygltf draco assimp
    libsdl2
)

# Compiler and tools

recipe_gcc-mingw-w64() {
    local dll
    for dll in libgcc_s_seh-1.dll libstdc++-6.dll; do
        "$HOST-strip" -o "$prefix/bin/$dll" "$("$CXX" "-print-file-name=$dll")"
    done
    record "$(linux_version gcc-mingw-w64)" /usr/share/doc/gcc-mingw-w64-base/copyright
}

recipe_mingw-w64() {
    "$HOST-strip" -o "$prefix/bin/libwinpthread-1.dll" "$("$CXX" -print-file-name=libwinpthread-1.dll)"
    record "$(linux_version mingw-w64)" /usr/share/doc/mingw-w64-common/copyright
}

recipe_ninja-build() {
    unpack
    echo "1 24 \"$here/files/ninja-build.manifest\"" | "$HOST-windres" --output="$PWD/manifest.o"
    with_cmake . "CMAKE_CXX_STANDARD_LIBRARIES=$PWD/manifest.o -static"
}

recipe_googletest() {
    unpack
    with_cmake . BUILD_SHARED_LIBS=OFF
}

# Headers alone

recipe_cli11() { copy_headers_of libcli11-dev; }
recipe_glm() { copy_headers_of libglm-dev; }
recipe_nlohmann-json3() { copy_headers_of nlohmann-json3-dev; }
recipe_robin-map() { copy_headers_of robin-map-dev; }

recipe_highway() {
    copy_headers_of libhwy-dev
    describe libhwy ''
}

# Foundations

recipe_fmtlib() {
    unpack
    with_cmake . FMT_DOC=OFF FMT_TEST=OFF
}

# The headers hold the whole implementation.
recipe_tomlplusplus() {
    copy_headers_of libtomlplusplus-dev
    echo '#include <toml++/toml.h>' >toml.cpp
    compile -std=c++20 -DTOML_HEADER_ONLY=0 -DTOML_IMPLEMENTATION toml.cpp
    link_dll tomlplusplus
    describe tomlplusplus -ltomlplusplus -DTOML_HEADER_ONLY=0
}

recipe_xxhash() {
    unpack
    compile xxhash.c
    link_dll xxhash
    install_headers . xxhash.h xxh3.h
    describe libxxhash -lxxhash
}

recipe_sqlite3() {
    unpack
    ./configure --disable-tcl --disable-readline
    make sqlite3.c
    compile -fno-strict-aliasing -DSQLITE_USE_URI -DSQLITE_MAX_VARIABLE_NUMBER=250000 \
        -DSQLITE_OMIT_LOAD_EXTENSION sqlite3.c
    link_dll sqlite3
    install_headers . sqlite3.h
}

# Kiln uses SHA-256 and base64.
recipe_openssl() {
    local unused=(
        aria async autoload-config bf blake2 camellia capieng cast chacha cmac cmp cms comp ct
        deprecated des dgram dh dsa dso dtls ec engine err filenames gost idea legacy md4 mdc2 module
        ocb ocsp poly1305 psk rc2 rc4 rfc3779 rmd160 scrypt seed siphash siv sm2 sm3 sm4 sock srp
        srtp ssl tests tls ts ui-console whirlpool makedepend
    )
    unpack
    CC=$CC RC=$HOST-windres AR=$HOST-ar RANLIB=$HOST-ranlib CFLAGS=${FLAGS[*]} LDFLAGS=-s \
        ./Configure mingw64 shared "${unused[@]/#/no-}"
    make --jobs="$JOBS" build_generated
    make --jobs="$JOBS" libcrypto.dll.a
    cp libcrypto-*.dll "$prefix/bin"
    cp libcrypto.dll.a "$prefix/lib"
    install_headers openssl include/openssl/*.h
    describe libcrypto -lcrypto
}

# Compression

recipe_zlib() {
    unpack
    compile -DUNALIGNED_OK ./*.c
    link_dll z
    install_headers . zconf.h zlib.h
    describe zlib -lz
}

recipe_libdeflate() {
    unpack
    compile -I. lib/*.c lib/x86/*.c
    link_dll deflate
    install_headers . libdeflate.h
    describe libdeflate -ldeflate
}

recipe_libzstd() {
    unpack
    compile -DZSTD_DISABLE_ASM lib/{common,compress,decompress}/*.c
    link_dll zstd
    install_headers . lib/zstd.h lib/zstd_errors.h
    describe libzstd -lzstd
}

recipe_brotli() {
    unpack
    compile -Ic/include c/{common,dec}/*.c
    link_dll brotlidec
    install_headers brotli c/include/brotli/*.h
    describe libbrotlidec -lbrotlidec
}

# Text and fonts

# ICU's own build needs a second, native one to make the data, which the source has ready made.
recipe_icu() {
    unpack
    local major=${version%%.*}
    cd source || exit
    printf '%s\n' '.section .rdata' '.balign 16' ".globl icudt${major}_dat" "icudt${major}_dat:" \
        ".incbin \"data/in/icudt${major}l.dat\"" '.section .drectve' \
        ".ascii \" -export:icudt${major}_dat,data\"" >data.s
    compile data.s
    link_dll icudt
    # As on Linux, a plain string is UTF-8.
    sed --in-place '1i #define U_CHARSET_IS_UTF8 1' common/unicode/uconfig.h
    local flags=(-std=gnu++17 -Icommon -DU_ATTRIBUTE_DEPRECATED= -D_WIN32_WINNT=0x0601)
    compile "${flags[@]}" -DU_COMMON_IMPLEMENTATION common/*.cpp
    link_dll icuuc -licudt
    compile "${flags[@]}" -Ii18n -DU_I18N_IMPLEMENTATION i18n/*.cpp
    link_dll icuin -licuuc
    install_headers unicode {common,i18n}/unicode/*.h
}

# One of Debian's patches takes XML_DTD for a number.
recipe_expat() {
    unpack
    sed --in-place 's/#cmakedefine XML_DTD$/& 1/' expat/expat_config.h.cmake
    with_cmake expat EXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
}

recipe_freetype() {
    unpack
    with_cmake . FT_REQUIRE_{BROTLI,PNG,ZLIB}=ON FT_DISABLE_{BZIP2,HARFBUZZ}=ON
}

recipe_fontconfig() {
    unpack
    with_meson {cache-build,doc,nls,tests,tools}=disabled
}

recipe_graphite2() {
    unpack
    rm src/{call_machine,json}.cpp
    compile -I{include,src} -DGRAPHITE2_{EXPORTING,NTRACING} -fno-exceptions -fno-rtti src/*.cpp
    link_dll graphite2
    install_headers graphite2 include/graphite2/*.h
}

recipe_harfbuzz() {
    unpack
    compile -DHAVE_GRAPHITE2 -DHB_DLL_EXPORT -fno-exceptions -fno-rtti -Wa,-mbig-obj src/harfbuzz.cc
    link_dll harfbuzz -lgraphite2
    install_headers harfbuzz src/hb*.h
    describe harfbuzz -lharfbuzz "-I$prefix/include/harfbuzz"
}

# Documents and the network

# Windows has no iconv, so ICU converts the rarer encodings.
recipe_libxml2() {
    unpack
    with_cmake . LIBXML2_WITH_ICU=ON \
        LIBXML2_WITH_{CATALOG,DEBUG,FTP,HTTP,ICONV,LZMA,MODULES,PROGRAMS,PYTHON,TESTS,ZLIB}=OFF \
        LIBXML2_WITH_{C14N,SCHEMAS,SCHEMATRON,XINCLUDE,XPTR}=OFF
}

recipe_libzip() {
    unpack
    with_cmake . BUILD_{DOC,EXAMPLES,REGRESS,TOOLS}=OFF \
        ENABLE_{BZIP2,GNUTLS,LZMA,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,ZSTD}=OFF
}

recipe_minizip() {
    unpack
    compile ioapi.c iowin32.c unzip.c zip.c
    link_dll minizip -lz
    install_headers minizip ./*.h
    describe minizip -lminizip "-I$prefix/include/minizip"
}

recipe_libxlsxwriter() {
    unpack
    compile -Iinclude -DUSE_SYSTEM_MINIZIP src/*.c third_party/{md5,tmpfileplus}/*.c
    link_dll xlsxwriter -lminizip -lz
    cp --recursive include/xlsxwriter{,.h} "$prefix/include"
}

recipe_curl() {
    unpack
    with_cmake . CURL_USE_SCHANNEL=ON HTTP_ONLY=ON BUILD_CURL_EXE=OFF CURL_ZLIB=OFF ENABLE_MANUAL=OFF \
        CURL_USE_{LIBPSL,LIBSSH2}=OFF USE_LIBIDN2=OFF PICKY_COMPILER=OFF
}

# Sound

# Its list of exports gives the DLL another name than the file has.
recipe_libogg() {
    unpack
    sed --in-place '/^LIBRARY/d' win32/ogg.def
    with_cmake . INSTALL_DOCS=OFF
}

# The flags are those of its configure script for Linux. Its rint for Windows rounds differently.
recipe_libvorbis() {
    unpack
    sed --in-place '/define rint(x)/d' lib/os.h
    rm lib/{barkmel,psytune,tone,vorbisfile}.c
    compile -Iinclude -Ilib -ffast-math lib/*.c
    link_dll vorbis -logg
    cp "$prefix"/lib/libvorbis{,enc}.dll.a
    install_headers vorbis include/vorbis/*.h
    describe vorbis -lvorbis
    describe vorbisenc -lvorbis
}

recipe_flac() {
    unpack
    with_cmake . BUILD_{CXXLIBS,DOCS,EXAMPLES,PROGRAMS}=OFF INSTALL_MANPAGES=OFF \
        WITH_{FORTIFY_SOURCE,STACK_PROTECTOR}=OFF
}

recipe_opus() {
    unpack
    configure --enable-custom-modes --disable-{doc,extra-programs,stack-protector} \
        CPPFLAGS=-D_FORTIFY_SOURCE=0
    make --jobs="$JOBS" install
}

recipe_mpg123() {
    unpack
    configure --with-audio=dummy --disable-modules
    make --jobs="$JOBS" install-libLTLIBRARIES lib_LTLIBRARIES=src/libmpg123/libmpg123.la
    install_headers . src/libmpg123/{fmt,mpg}123.h
    describe libmpg123 -lmpg123
}

# Without LAME, libsndfile does not read MP3 inside a WAV file either.
recipe_lame() {
    unpack
    sed --in-place '/^hip_\|^lame_decode\|^lame_init_old/d' include/libmp3lame.sym
    configure --disable-{decoder,frontend,gtktest}
    make --jobs="$JOBS" --directory=libmp3lame install
    install_headers lame include/lame.h
}

recipe_libsndfile() {
    unpack
    with_cmake . BUILD_{EXAMPLES,PROGRAMS,REGTEST}=OFF ENABLE_CPACK=OFF INSTALL_MANPAGES=OFF
    grep --quiet 'HAVE_EXTERNAL_XIPH_LIBS 1' ../build/src/config.h
    grep --quiet 'HAVE_MPEG 1' ../build/src/config.h
}

recipe_libsamplerate() {
    unpack
    with_cmake . LIBSAMPLERATE_EXAMPLES=OFF
}

# The window and sound of the demo and Pong

recipe_libsdl2() {
    unpack
    with_cmake . SDL_{HAPTIC,HIDAPI,JOYSTICK,OPENGLES,SENSOR,STATIC,TEST,VULKAN,XINPUT}=OFF
}

# Meshes

recipe_meshoptimizer() {
    unpack
    with_cmake . MESHOPT_BUILD_SHARED_LIBS=ON MESHOPT_SOVERSION=2d
}

recipe_tinygltf() {
    unpack
    compile "-I$prefix/include/stb" tiny_gltf.cpp
    link_dll tinygltf -lstb
    install_headers . tiny_gltf.h
    describe tinygltf -ltinygltf
}

# Draco's own build makes its tools, file formats and plugins too.
recipe_draco() {
    local feature sources
    unpack
    cd src || exit
    for feature in {MESH,POINT_CLOUD}_COMPRESSION NORMAL_ENCODING {PREDICTIVE,STANDARD}_EDGEBREAKER \
        BACKWARDS_COMPATIBILITY ATTRIBUTE_{INDICES,VALUES}_DEDUPLICATION; do
        echo "#define DRACO_${feature}_SUPPORTED"
    done >draco/draco_features.h
    readarray -t sources < <(find draco/{attributes,compression,core,mesh,metadata,point_cloud} \
        -name '*.cc' -not -name '*test*' | sort)
    compile_in_batches -I. "${sources[@]}"
    link_dll draco
    find draco -name '*.h' -exec cp --parents --target-directory="$prefix/include" {} +
    describe draco -ldraco
}

recipe_utfcpp() { copy_headers_of libutfcpp-dev; }

# Only the importer of glTF needs Draco, and Debian has removed the file of resources.
recipe_assimp() {
    unpack
    sed --in-place '/find_package(draco CONFIG REQUIRED)/d; /assimp.rc/d' code/CMakeLists.txt
    cat "$here/files/assimp.cmake" >>code/CMakeLists.txt
    with_cmake . ASSIMP_BUILD_{3DS,COLLADA,OBJ,PLY,STL}_IMPORTER=ON ASSIMP_NO_EXPORT=ON \
        ASSIMP_BUILD_{ALL_IMPORTERS_BY_DEFAULT,ASSIMP_TOOLS,TESTS,ZLIB}=OFF \
        ASSIMP_WARNINGS_AS_ERRORS=OFF CMAKE_UNITY_BUILD=ON
}

# Images

recipe_libstb() {
    unpack
    printf '#include "%s"\n' stb_{dxt,image,image_write}.h >images.c
    compile -fwrapv -DSTB_{DXT,IMAGE,IMAGE_WRITE}_IMPLEMENTATION -includestring.h images.c stb_vorbis.c
    cp "$here/files/libstb.rect_pack.cpp" .
    compile libstb.rect_pack.cpp
    link_dll stb
    cp stb_vorbis.{c,h}
    install_headers stb ./*.h
    describe stb -lstb "-I$prefix/include/stb"
}

# As in Debian, it uses SSE2 and nothing newer.
recipe_astc-encoder() {
    unpack
    compile -DASTCENC_SSE=20 -DASTCENC_{AVX,F16C,NEON,POPCNT,SVE}=0 Source/astcenc_*.cpp
    link_dll astcenc
    install_headers . Source/astcenc.h
    install -D --mode=644 "$here/files/astc-encoder.cmake" "$prefix/lib/cmake/astcenc/astcencConfig.cmake"
}

recipe_libwebp() {
    unpack
    compile -I. sharpyuv/*.c src/{dec,demux,dsp,enc,utils}/*.c
    link_dll webp
    install_headers webp src/webp/*.h
    describe libwebp -lwebp
    describe libwebpdemux -lwebp
}

recipe_libjpeg-turbo() {
    unpack
    with_cmake . REQUIRE_SIMD=ON ENABLE_STATIC=OFF WITH_TURBOJPEG=OFF
    rm "$prefix"/bin/{cjpeg,djpeg,jpegtran,rdjpgcom,wrjpgcom}.exe
}

recipe_xz-utils() {
    unpack
    configure --disable-{doc,lzmadec,lzmainfo,nls,scripts,xz,xzdec}
    make --jobs="$JOBS" --directory=src/liblzma install
}

recipe_lerc() {
    unpack
    with_cmake .
}

# It has all of Debian's codecs but JBIG, whose library is under the GPL.
recipe_tiff() {
    unpack
    with_cmake . {cxx,jbig}=OFF tiff-{contrib,docs,tests,tools}=OFF \
        CMAKE_REQUIRE_FIND_PACKAGE_{Deflate,JPEG,LERC,LibLZMA,WebP,ZLIB,ZSTD}=ON
}

recipe_imath() {
    unpack
    with_cmake .
}

# Without `__LP64__`, which Windows lacks, it would decode DWA with other code that rounds differently.
recipe_openexr() {
    unpack
    sed --in-place 's/ifdef __LP64__/ifdef __x86_64__/' src/lib/OpenEXR/ImfSystemSpecific.h
    sed --in-place --regexp-extended '/add_subdirectory\( *OpenEXR(Core|Util) *\)/d' src/lib/CMakeLists.txt
    with_cmake . OPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES,INSTALL_TOOLS}=OFF
}

recipe_libpng1.6() {
    unpack
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    rm pngtest.c
    compile png*.c
    link_dll png16 -lz
    install_headers . png.h pngconf.h pnglibconf.h
    describe libpng -lpng16
}

# It is always the newer release's, because files/openimageio.sed is written for that version.
recipe_openimageio() {
    local template
    unpack "$NEWER_RELEASE"
    cd src || exit
    for template in include/OpenImageIO/*.in libOpenImageIO/*.in; do
        mv "$template" "${template%.in}"
    done
    sed --in-place --regexp-extended --file="$here/files/openimageio.sed" \
        include/OpenImageIO/{,detail/}*.h libOpenImageIO/*.{cpp,h} libutil/sysutil.cpp
    install -D "$here/files/openimageio.tss.hpp" include/boost/thread/tss.hpp
    cp "$here/files/openimageio.omitted.cpp" omitted.cpp
    mkdir host
    ln --symbolic /usr/include/boost host
    compile -std=c++17 -I{include,libOpenImageIO,host} "-I$prefix"/include/{Imath,OpenEXR} \
        -D{EMBED_PLUGINS,NDEBUG,NOMINMAX,OIIO_INTERNAL,OpenImageIO_EXPORTS,OpenImageIO_Util_EXPORTS} \
        -D{OIIO_DISABLE_BOOST_STACKTRACE,USE_STD_FILESYSTEM} -DOIIO_OPENEXR_CORE_DEFAULT=0 \
        libutil/{errorhandler,farmhash,filesystem,fmath,hashes,paramlist,plugin,strutil}.cpp \
        libutil/{filter,sysutil,thread,timer,typedesc,ustring}.cpp \
        libOpenImageIO/{deepdata,exif,exif-canon,formatspec,icc,imageinput,imageio}.cpp \
        libOpenImageIO/{bluenoise,imageioplugin,iptc,xmp}.cpp omitted.cpp \
        {hdr.imageio/hdr,iff.imageio/iff,jpeg.imageio/jpeg,openexr.imageio/exr,tiff.imageio/tiff}input.cpp
    link_dll OpenImageIO "$prefix"/lib/lib{Iex,IlmThread,Imath,OpenEXR}-*.dll.a -ljpeg -ltiff -lz -lpsapi
    cp --recursive include/OpenImageIO "$prefix/include"
    describe OpenImageIO -lOpenImageIO
}
