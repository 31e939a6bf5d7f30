#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "kiln/grammar.h"

namespace kiln::pipeline {

/// Returns how a value ends in Korean, which is one of the things that choose a form.
inline Ending ending_of(std::string_view text) {
    EndingFinder finder;
    finder.add(text);
    return finder.ending();
}

/// Keeps the longest value of each kind. Values of one kind choose the same forms.
template <class Kind, class Value>
class LongestOfEach {
public:
    void offer(const Kind& kind, float length, const Value& value) {
        auto& best = best_.try_emplace(kind, length, value).first->second;
        best = length >= best.first ? std::pair(length, value) : best;
    }

    std::vector<Value> values() const {
        std::vector<Value> all;
        for (const auto& [kind, best] : best_) {
            all.push_back(best.second);
        }
        return all;
    }

private:
    std::map<Kind, std::pair<float, Value>> best_;
};

}  // namespace kiln::pipeline
