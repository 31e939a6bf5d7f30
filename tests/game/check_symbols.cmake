# Fails if PROGRAM itself calls an allocator. SDL and the graphics driver have their own.
execute_process(COMMAND "${NM}" --demangle --undefined-only "${PROGRAM}"
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "SDL_CreateWindow")
    message(FATAL_ERROR "${PROGRAM} is not the demo")
endif()
string(REGEX MATCHALL "[^\n]*(operator new|alloc|memalign|strdup|basic_string)[^\n]*" found "${symbols}")
if(found)
    message(FATAL_ERROR "The demo calls these: ${found}")
endif()
