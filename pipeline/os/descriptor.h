#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace kiln::pipeline::os {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }

    int number() const { return number_; }

    /// Returns the number, which the caller must then close.
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

/// Passes a system call's result through, or throws for its `errno`: "cannot read x: ...".
template <class Number>
Number checked(Number result, const char* verb, const std::string& subject) {
    if (result < 0) {
        const int cause = errno;
        throw std::system_error(cause, std::generic_category(),
                                std::string("cannot ") + verb + " " + subject);
    }
    return result;
}

}  // namespace kiln::pipeline::os
