kiln_tests(server-tests
    SOURCES
        batches_test.cpp
        cache_test.cpp
        checkout.cpp
        http_cache_test.cpp
        launcher_test.cpp
        libraries_test.cpp
        machine_failures_test.cpp
        stated_sizes.cpp
    USES
        pipeline/cache pipeline/driver pipeline/os tests/failing-machine tests/project
        tests/support
    LIBRARIES PkgConfig::deflate SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(server-tests programs failing-machine)
target_compile_definitions(server-tests PRIVATE
    KILN_COMPILER="${CMAKE_CXX_COMPILER}"
    KILN_FAILING_MACHINE="$<TARGET_FILE:failing-machine>")
