kiln_tests(server-tests
    SOURCES
        batches_test.cpp
        bundles_test.cpp
        cache_test.cpp
        checkout.cpp
        http_cache_test.cpp
        launcher_test.cpp
        lost_state_test.cpp
        other_files_test.cpp
        own_files_test.cpp
        patch_chain_test.cpp
        real_caches_test.cpp
        refill_test.cpp
        scripted_server.cpp
        secrets_test.cpp
    USES
        formats/pack pipeline/cache pipeline/driver pipeline/link pipeline/os tests/project
        tests/support
    LIBRARIES SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(server-tests programs)
