#include "formats/maya/units.h"

#include <cmath>

#include "formats/bytes/format_error.h"
#include "formats/bytes/numbers_in_text.h"

namespace kiln::formats::maya {
namespace {

using Table = std::map<std::string_view, double>;

const Table kLengths{{"millimeter", 0.1}, {"mm", 0.1},   {"centimeter", 1},  {"cm", 1},
                     {"meter", 100},      {"m", 100},    {"kilometer", 1e5}, {"km", 1e5},
                     {"inch", 2.54},      {"in", 2.54},  {"foot", 30.48},    {"ft", 30.48},
                     {"yard", 91.44},     {"yd", 91.44}, {"mile", 160934.4}, {"mi", 160934.4}};
const Table kAngles{
    {"degree", std::numbers::pi / 180}, {"deg", std::numbers::pi / 180}, {"radian", 1}, {"rad", 1}};
const Table kRates{{"game", 15},       {"film", 24},      {"pal", 25},         {"ntsc", 30},
                   {"show", 48},       {"palf", 50},      {"ntscf", 60},       {"sec", 1},
                   {"millisec", 1000}, {"min", 1.0 / 60}, {"hour", 1.0 / 3600}};

double look_up(const Table& table, std::string_view name) {
    const auto found = table.find(name);
    if (found == table.end()) {
        throw_damaged("\"" + std::string(name) + "\" is no unit");
    }
    return found->second;
}

/// Returns the rate of a time unit. A unit without a name is spelled as "120fps" or "29.97df".
double frame_rate(std::string_view name) {
    double rate = 0;
    read_leading_number(name, rate);
    if (const bool is_a_rate = rate >= 1 && rate <= 48000; !is_a_rate) {
        return look_up(kRates, name);
    }
    return rate == std::round(rate) ? rate : std::round(rate) / 1.001;
}

}  // namespace

Units read_units(Words words, Units units) {
    while (!words.empty()) {
        const std::string_view flag = words.word();
        if (flag == "-l" || flag == "-linear") {
            units.centimeters = look_up(kLengths, words.word());
        } else if (flag == "-a" || flag == "-angle") {
            units.radians = look_up(kAngles, words.word());
        } else if (flag == "-t" || flag == "-time") {
            units.frame_rate = frame_rate(words.word());
        }
    }
    return units;
}

}  // namespace kiln::formats::maya
