#include "pipeline/cache/cache_place.h"

namespace kiln::pipeline {

bool is_url(const std::string& place) { return place.find("://") != std::string::npos; }

std::string without_secrets(const std::string& place) {
    if (!is_url(place)) {
        return place;
    }
    const std::string scheme = place.substr(0, place.find("://") + 3);
    const std::size_t at_sign = place.rfind('@');
    const std::size_t start = at_sign == std::string::npos ? scheme.size() : at_sign + 1;
    const std::size_t end = place.find_first_of("?#");

    // An @ after a ? is part of a query, or else the ? is part of a password.
    return end < start ? scheme + "..." : scheme + place.substr(start, end - start);
}

}  // namespace kiln::pipeline
