// The graph is not walked again for each frame. Each attribute that the output needs is turned,
// once, into a function of time, and all that does not change is worked out then.
#pragma once

#include <algorithm>
#include <functional>
#include <glm/mat4x4.hpp>
#include <limits>
#include <memory>
#include <vector>

#include "formats/bytes/format_error.h"

namespace kiln::formats::maya {

/// A value at each moment. Copies share their work, so one moment is computed once.
template <class T>
class Signal {
public:
    /// Makes a signal that never changes.
    Signal(T constant = T()) : state_(std::make_shared<State>(State{std::move(constant)})) {}

    /// Makes a signal that changes. `depth` is the longest chain of signals that `compute` goes
    /// through. Throws `FormatError` past 5,000.
    Signal(std::function<T(double)> compute, int depth)
        : state_(std::make_shared<State>(State{T(), std::move(compute), depth})) {
        if (depth > 5000) {
            throw FormatError("a chain of connections is over 5,000 long, which is the limit");
        }
    }

    /// Returns whether the value depends on time.
    bool varies() const { return state_->depth > 0; }

    /// Returns the length of the longest chain of signals behind this one.
    int depth() const { return state_->depth; }

    /// Returns the value at a time in seconds. The reference is valid until the next call.
    const T& at(double time) const {
        if (varies() && state_->time != time) {
            state_->value = state_->compute(time);
            state_->time = time;
        }
        return state_->value;
    }

private:
    struct State {
        T value;
        std::function<T(double)> compute;
        int depth = 0;
        double time = std::numeric_limits<double>::quiet_NaN();
    };

    std::shared_ptr<State> state_;
};

using Number = Signal<double>;
using Vector = Signal<glm::dvec3>;
using Matrix = Signal<glm::dmat4>;

/// Returns the signal that applies `function` to the inputs' values.
template <class Function, class... Values>
auto combine(const Function& function, const Signal<Values>&... inputs) {
    using Combined = Signal<decltype(function(inputs.at(0)...))>;
    const int depth = std::max({inputs.depth()...});
    if (depth == 0) {
        return Combined(function(inputs.at(0)...));
    }
    return Combined([=](double time) { return function(inputs.at(time)...); }, depth + 1);
}

/// Returns one signal that holds the values of all inputs.
template <class T>
Signal<std::vector<T>> collect(std::vector<Signal<T>> inputs) {
    int depth = 0;
    for (const Signal<T>& input : inputs) {
        depth = std::max(depth, input.depth());
    }
    const auto compute = [all = std::move(inputs)](double time) {
        std::vector<T> values;
        for (const Signal<T>& input : all) {
            values.push_back(input.at(time));
        }
        return values;
    };
    return depth == 0 ? Signal<std::vector<T>>(compute(0))
                      : Signal<std::vector<T>>(compute, depth + 1);
}

}  // namespace kiln::formats::maya
