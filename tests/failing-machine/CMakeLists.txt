kiln_header_library()

add_library(failing-machine MODULE preload.cpp)
target_include_directories(failing-machine PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(failing-machine PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(failing-machine PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
