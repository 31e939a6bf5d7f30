# Compiles all the public headers, as they are found here, under the macros of <windows.h>.
set(include_folder "${PROJECT_SOURCE_DIR}/runtime-loader/include")
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
     RELATIVE "${include_folder}" "${include_folder}/*.h")

set(system_includes "#define ZSTD_STATIC_LINKING_ONLY\n")
set(kiln_includes)
foreach(header IN LISTS public_headers)
    file(STRINGS "${include_folder}/${header}" lines REGEX "^#include <")
    foreach(line IN LISTS lines)
        string(APPEND system_includes "${line}\n")
    endforeach()
    string(APPEND kiln_includes "#include \"${header}\"\n")
endforeach()
configure_file(windows_macros.cpp.in windows_macros.cpp @ONLY)

list(TRANSFORM harfbuzz_INCLUDE_DIRS PREPEND "-I" OUTPUT_VARIABLE harfbuzz_flags)
add_test(NAME Loader.HeadersCompileUnderTheMacrosOfWindows
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only "-I${include_folder}" ${harfbuzz_flags}
            "${CMAKE_CURRENT_BINARY_DIR}/windows_macros.cpp")
