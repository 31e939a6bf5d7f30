kiln_tests(server-tests
    SOURCES
        batches_test.cpp
        bundles_test.cpp
        cache_test.cpp
        checkout.cpp
        http_cache_test.cpp
        launcher_test.cpp
        libraries_test.cpp
        lost_state_test.cpp
        machine_failures_test.cpp
        other_files_test.cpp
        own_files_test.cpp
        patch_chain_test.cpp
        real_caches_test.cpp
        refill_test.cpp
        scripted_server.cpp
        secrets_test.cpp
    USES
        formats/pack pipeline/cache pipeline/driver pipeline/link pipeline/os tests/failing-machine
        tests/project tests/support
    LIBRARIES PkgConfig::deflate SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(server-tests programs failing-machine)
target_compile_definitions(server-tests PRIVATE
    KILN_COMPILER="${CMAKE_CXX_COMPILER}"
    KILN_FAILING_MACHINE="$<TARGET_FILE:failing-machine>")
