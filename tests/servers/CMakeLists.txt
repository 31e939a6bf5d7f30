kiln_tests(server-tests
    SOURCES
        batches_test.cpp
        cache_test.cpp
        checkout.cpp
        http_cache_test.cpp
        launcher_test.cpp
        secrets_test.cpp
    USES pipeline/cache pipeline/driver pipeline/os tests/project tests/support
    LIBRARIES SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(server-tests programs)
