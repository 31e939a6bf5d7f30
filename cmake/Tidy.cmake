# The target `tidy` runs clang-tidy on each source whose object file is newer than its last clean
# run. The object stands in for the source and all its headers.
# From version 21 on, clang-tidy skips the system headers, where older ones spend most of their time.
set(KILN_CLANG_TIDY clang-tidy-22 CACHE STRING "The clang-tidy program")

function(kiln_add_tidy_steps target folder stamps_variable)
    get_target_property(sources ${target} SOURCES)
    set(stamps ${${stamps_variable}})
    foreach(source IN LISTS sources)
        # A source from another folder is checked as part of that folder's target.
        if(source MATCHES "^[^/$].*\\.(c|cpp)$")
            file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${folder}/${source}")
            get_target_property(objects ${target} BINARY_DIR)
            set(stamp "${objects}/CMakeFiles/${target}.dir/${source}.tidy")
            add_custom_command(OUTPUT "${stamp}"
                COMMAND ${KILN_CLANG_TIDY} --quiet -p "${PROJECT_BINARY_DIR}" "${folder}/${source}"
                COMMAND ${CMAKE_COMMAND} -E touch "${stamp}"
                DEPENDS "${objects}/CMakeFiles/${target}.dir/${source}.o" "${PROJECT_SOURCE_DIR}/.clang-tidy"
                COMMENT "clang-tidy ${name}")
            list(APPEND stamps "${stamp}")
        endif()
    endforeach()
    set(${stamps_variable} ${stamps} PARENT_SCOPE)
endfunction()

function(kiln_add_tidy_target)
    set(all_stamps)
    set(folders "${PROJECT_SOURCE_DIR}")
    while(folders)
        list(POP_FRONT folders folder)
        get_directory_property(below DIRECTORY "${folder}" SUBDIRECTORIES)
        list(APPEND folders ${below})
        get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
        foreach(target IN LISTS targets)
            kiln_add_tidy_steps(${target} "${folder}" all_stamps)
        endforeach()
    endwhile()
    add_custom_target(tidy DEPENDS ${all_stamps})
endfunction()
