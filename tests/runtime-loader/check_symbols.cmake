# Fails if LIBRARY refers to the heap, exceptions or RTTI, or holds a variable.
execute_process(COMMAND "${NM}" --demangle "${LIBRARY}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "kiln::Pack::open")
    message(FATAL_ERROR "${LIBRARY} is not the loader")
endif()
string(REGEX REPLACE "[^\n]*vtable for[^\n]*" "" symbols "${symbols}")  # They are constants.
string(REGEX MATCHALL "[^\n]*(operator new|alloc|__cxa_|__throw_|typeinfo| [BbDd] )[^\n]*" found "${symbols}")
if(found)
    message(FATAL_ERROR "The loader has these symbols: ${found}")
endif()
