kiln_library(
    SOURCES
        batch_runner.cpp
        batches.cpp
        build.cpp
        dependency_check.cpp
        history.cpp
        identity.cpp
        ninja.cpp
        pass.cpp
        plan.cpp
        reason.cpp
        rule_check.cpp
        scan.cpp
        step_runner.cpp
        database/build_record.cpp
        database/diagnostic_rows.cpp
        database/file_digests.cpp
        database/results.cpp
        database/schema.cpp
        database/sqlite.cpp
        database/steps.cpp
    USES formats/bytes pipeline/core pipeline/job pipeline/link pipeline/report
    LIBRARIES SQLite::SQLite3 Threads::Threads)
