# The target `tidy` runs clang-tidy on each group of sources that has changed since its last clean
# run, or whose headers have. tests/lint/tidy_group.py says how a group is checked. The target
# `tidy-each` checks each source alone, which takes several times as long. Both need a compiler's
# command for each source, and so belong to the preset `lint`, which has no unity build.
# From version 21 on, clang-tidy skips the system headers, where older ones spend most of their time.
set(KILN_CLANG_TIDY clang-tidy-22 CACHE STRING "The clang-tidy program")
set(KILN_TIDY_CLANG clang++-22 CACHE STRING "The compiler of the same version as clang-tidy")

# Parsing the standard headers would take a third of clang-tidy's time. A precompiled header serves
# only the flags that it was made with, so these replace those of a source.
set(KILN_TIDY_FLAGS
    -std=c++20 -O0 -fPIC -pthread -fno-sanitize=all -DFMT_SHARED -DGTEST_HAS_PTHREAD=1)

# No target of this build has the sources in these folders, so they are checked with MinGW's headers.
set(KILN_TIDY_WINDOWS_FOLDERS
    pipeline/os/windows pipeline/os/interposed/windows tools/kiln-explorer tests/explorer tests/windows)
set(KILN_TIDY_WINDOWS_FILES runtime-loader/src/files_windows.cpp)

# Precompiles the given headers for clang-tidy, as NAME.pch in the build's folder.
function(kiln_add_tidy_headers name)
    set(stem "${PROJECT_BINARY_DIR}/${name}")
    list(TRANSFORM ARGN PREPEND "#include " OUTPUT_VARIABLE lines)
    list(JOIN lines "\n" content)
    file(CONFIGURE OUTPUT "${stem}.h" CONTENT "#pragma clang system_header\n${content}\n")
    add_custom_command(OUTPUT "${stem}.pch"
        COMMAND ${KILN_TIDY_CLANG} ${KILN_TIDY_FLAGS} -w -fpch-instantiate-templates
                -MD -MF "${stem}.d" -x c++-header "${stem}.h" -o "${stem}.pch"
        DEPENDS "${stem}.h"
        DEPFILE "${stem}.d"
        VERBATIM)
endfunction()

# Sets `result` to the precompiled header that suits a group of sources, or to nothing.
function(kiln_tidy_headers_for result sources)
    set(${result} "" PARENT_SCOPE)
    if(sources MATCHES "/float_math\\.cpp$")
        return()  # It is compiled without the builtin functions.
    elseif(sources MATCHES "_test\\.cpp(;|$)")
        set(${result} "${PROJECT_BINARY_DIR}/test_headers.pch" PARENT_SCOPE)
    elseif(sources MATCHES "^(formats|pipeline|tests|tools)/.*\\.cpp$")
        set(${result} "${PROJECT_BINARY_DIR}/tool_headers.pch" PARENT_SCOPE)
    endif()
endfunction()

# Sets `result` to the compiler's flags for Windows. /usr/include also has Linux's headers, so MinGW
# gets a folder of links to the libraries that those sources use.
function(kiln_tidy_windows_flags result)
    set(libraries "${PROJECT_BINARY_DIR}/windows-include")
    file(MAKE_DIRECTORY "${libraries}")
    foreach(library IN ITEMS fmt gmock gtest)
        file(CREATE_LINK "/usr/include/${library}" "${libraries}/${library}" SYMBOLIC)
    endforeach()
    get_directory_property(options DIRECTORY "${PROJECT_SOURCE_DIR}" COMPILE_OPTIONS)
    list(FILTER options INCLUDE REGEX "^-W")
    set(test_paths BIN EXPLORER_DLL MAYA_STAND_IN SAMPLE_IFF SOURCE STUDIO_TOOL)
    list(TRANSFORM test_paths REPLACE "^(.+)$" "-DKILN_\\1=\"path\"")
    set(${result} --target=x86_64-w64-mingw32 -std=c++20 ${options} -isystem "${libraries}"
        ${test_paths}
        -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 "-D__MSABI_LONG(x)=x##L"
        "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/runtime-loader/include" PARENT_SCOPE)
endfunction()

# Adds the command that checks sources together, and sets `result` to its stamp. `system` is `native`
# or `windows`. The sources' paths start at the project's folder.
function(kiln_add_tidy_command result system sources)
    list(GET sources 0 title)
    list(LENGTH sources count)
    if(count GREATER 1)
        math(EXPR others "${count} - 1")
        string(APPEND title " and ${others} more")
    endif()
    string(REGEX REPLACE "[/ ]" "-" stamp "${title}")
    set(stamp "${PROJECT_BINARY_DIR}/stamps/${stamp}")

    set(headers "")
    if(system STREQUAL "windows")
        kiln_tidy_windows_flags(flags)
        # Windows' own BOOL is an int.
        list(PREPEND flags --checks=-readability-implicit-bool-conversion --)
    else()
        kiln_tidy_headers_for(headers "${sources}")
        set(flags "")
        if(headers)
            set(flags ${KILN_TIDY_FLAGS} -include-pch "${headers}")
            list(TRANSFORM flags PREPEND --extra-arg=)
        endif()
        list(APPEND flags -p "${PROJECT_BINARY_DIR}")
    endif()

    list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
    set(scripts tidy_group.py hidden_faults.py)
    list(TRANSFORM scripts PREPEND "${PROJECT_SOURCE_DIR}/tests/lint/")
    add_custom_command(OUTPUT "${stamp}"
        COMMAND /usr/bin/python3 -B "${PROJECT_SOURCE_DIR}/tests/lint/tidy_group.py"
                "${stamp}" ${sources} -- ${KILN_CLANG_TIDY} --quiet ${flags}
        DEPENDS ${sources} "${PROJECT_SOURCE_DIR}/.clang-tidy" ${scripts} ${headers}
        DEPFILE "${stamp}.d"
        COMMENT "clang-tidy ${title}"
        VERBATIM)
    set(${result} "${stamp}" PARENT_SCOPE)
endfunction()

# Adds sources to `tidy` in groups of the unity build's size, and to `tidy-each` one by one. Any
# further arguments are sources that cannot share a group.
function(kiln_tidy_in_groups system sources)
    foreach(source IN LISTS ARGN)
        list(REMOVE_ITEM sources "${source}")
        kiln_tidy_in_groups(${system} "${source}")
    endforeach()
    set_property(GLOBAL APPEND PROPERTY KILN_TIDY_SOURCES ${sources})
    set(group "")
    while(sources)
        list(POP_FRONT sources source)
        kiln_add_tidy_command(stamp ${system} "${source}")
        set_property(GLOBAL APPEND PROPERTY KILN_TIDY_SOURCE_STAMPS "${stamp}")
        list(APPEND group "${source}")
        list(LENGTH group count)
        if(count EQUAL CMAKE_UNITY_BUILD_BATCH_SIZE OR NOT sources)
            if(count GREATER 1)
                kiln_add_tidy_command(stamp ${system} "${group}")
            endif()
            set_property(GLOBAL APPEND PROPERTY KILN_TIDY_GROUP_STAMPS "${stamp}")
            set(group "")
        endif()
    endwhile()
endfunction()

# Sets `result` to whether a source is in C, or is one that the unity build compiles alone.
function(kiln_stands_alone result target path)
    set(${result} OFF PARENT_SCOPE)
    foreach(property IN ITEMS SKIP_UNITY_BUILD_INCLUSION COMPILE_DEFINITIONS COMPILE_OPTIONS)
        get_source_file_property(value "${path}" TARGET_DIRECTORY ${target} ${property})
        if(value OR path MATCHES "\\.c$")
            set(${result} ON PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

# Adds a target's sources, but for generated ones and those that an earlier target has.
function(kiln_tidy_target target folder)
    get_property(known GLOBAL PROPERTY KILN_TIDY_SOURCES)
    get_target_property(paths ${target} SOURCES)
    list(FILTER paths INCLUDE REGEX "^[^$].*\\.(c|cpp)$")
    set(sources "")
    set(alone "")
    foreach(path IN LISTS paths)
        cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${folder}" NORMALIZE)
        cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${path}" is_generated)
        file(RELATIVE_PATH source "${PROJECT_SOURCE_DIR}" "${path}")
        if(is_generated OR source IN_LIST known)
            continue()
        endif()
        list(APPEND sources "${source}")
        kiln_stands_alone(stands_alone ${target} "${path}")
        if(stands_alone)
            list(APPEND alone "${source}")
        endif()
    endforeach()
    kiln_tidy_in_groups(native "${sources}" ${alone})
endfunction()

# Adds the targets of a folder, and of all below it.
function(kiln_tidy_folder folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        kiln_tidy_target(${target} "${folder}")
    endforeach()
    get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        kiln_tidy_folder("${subfolder}")
    endforeach()
endfunction()

# Adds a folder's sources that no target has. A program's `main` cannot share a group with another's.
function(kiln_tidy_windows_folder folder)
    get_property(known GLOBAL PROPERTY KILN_TIDY_SOURCES)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS
         RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(REMOVE_ITEM sources ${known})
    set(programs "")
    foreach(source IN LISTS sources)
        file(STRINGS "${PROJECT_SOURCE_DIR}/${source}" is_program REGEX "^int w?main\\(")
        if(is_program)
            list(APPEND programs "${source}")
        endif()
    endforeach()
    kiln_tidy_in_groups(windows "${sources}" ${programs})
endfunction()

function(kiln_add_tidy_target)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/stamps")
    kiln_add_tidy_headers(tool_headers ${KILN_COMMON_HEADERS})
    kiln_add_tidy_headers(test_headers ${KILN_COMMON_HEADERS} <gmock/gmock.h>)
    kiln_tidy_folder("${PROJECT_SOURCE_DIR}")
    foreach(folder IN LISTS KILN_TIDY_WINDOWS_FOLDERS)
        kiln_tidy_windows_folder(${folder})
    endforeach()
    kiln_tidy_in_groups(windows "${KILN_TIDY_WINDOWS_FILES}")

    get_property(group_stamps GLOBAL PROPERTY KILN_TIDY_GROUP_STAMPS)
    get_property(source_stamps GLOBAL PROPERTY KILN_TIDY_SOURCE_STAMPS)
    add_custom_target(tidy DEPENDS ${group_stamps})
    add_custom_target(tidy-each DEPENDS ${source_stamps})
endfunction()
