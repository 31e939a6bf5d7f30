#pragma once

#include <cmath>
#include <cstdint>

namespace kiln::pipeline {

/// Gives random numbers that are hashes of a position, and not a sequence. So a change in one part
/// of a terrain moves nothing in another. They are the same on every system.
class HashRng {
public:
    explicit HashRng(std::uint64_t seed) : seed_(mix(seed)) {}

    /// Returns a generator whose numbers are independent of this one's.
    HashRng branch(std::uint64_t purpose) const { return HashRng(seed_ + purpose); }

    /// Returns the number of a grid point, from 0 up to 1.
    float at(std::uint32_t x, std::uint32_t z) const {
        const std::uint64_t place = (std::uint64_t{x} << 32) | z;
        const std::uint64_t top_bits = mix(seed_ ^ place) >> 40;  // As many as a float holds.
        return static_cast<float>(top_bits) * 0x1p-24F;
    }

    /// Interpolates bilinearly between the grid points, which repeat with these periods.
    float between(double x, double z, std::uint32_t period_x = UINT32_MAX,
                  std::uint32_t period_z = UINT32_MAX) const {
        const auto left = static_cast<std::uint32_t>(x);
        const auto top = static_cast<std::uint32_t>(z);
        const auto in_row = [&](std::uint32_t row) {
            return std::lerp(at(left % period_x, row % period_z),
                             at((left + 1) % period_x, row % period_z),
                             static_cast<float>(x - left));
        };
        return std::lerp(in_row(top), in_row(top + 1), static_cast<float>(z - top));
    }

private:
    /// Scrambles a number as SplitMix64 does.
    static std::uint64_t mix(std::uint64_t value) {
        value += 0x9e3779b97f4a7c15;
        value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
        value = (value ^ value >> 27) * 0x94d049bb133111eb;
        return value ^ value >> 31;
    }

    std::uint64_t seed_;
};

}  // namespace kiln::pipeline
