kiln_library(
    SOURCES
        every_triangle.cpp
        fbx_file.cpp
        fbx_spelling.cpp
        painting.cpp
        samples.cpp
        sky.cpp
        stated_sizes.cpp
        tiled_samples.cpp
    USES formats/bytes formats/image formats/png pipeline/os
    LIBRARIES OpenSSL::Crypto PkgConfig::deflate PkgConfig::zstd)
if(UNIX)
    target_sources(kiln_tests_support PRIVATE nginx.cpp)
endif()
