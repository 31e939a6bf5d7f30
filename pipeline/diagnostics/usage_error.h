#pragma once

#include <stdexcept>

namespace kiln::pipeline {

/// A wrong call or setting, which ends a program with status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Faults in kiln.toml. Each line of the message names its own place.
class SettingsError : public UsageError {
public:
    using UsageError::UsageError;
};

}  // namespace kiln::pipeline
