#include "pipeline/job/serialization.h"

namespace kiln::pipeline {

void Encoder::write(const Options& options) {
    write(options.values());
    write(options.admitted());
}

std::uint64_t Decoder::read_long_number(std::uint64_t first) {
    std::uint64_t number = first & 0x7f;
    for (int shift = 7; shift < 64; shift += 7) {
        const auto byte = std::to_integer<std::uint64_t>(take(1)[0]);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    throw DecodingError();
}

void Decoder::read(Buffer& bytes) {
    const Bytes taken = take(read_number());
    bytes.assign(taken.begin(), taken.end());
}

void Decoder::read(Options& options) {
    SettingValues values;
    std::set<std::string> admitted;
    read(values);
    read(admitted);
    options = Options(std::move(values), std::move(admitted));
}

void Decoder::read(Code& code) {
    const std::optional<Code> found = find_code(text_of(take(read_number())));
    if (!found) {
        throw DecodingError();
    }
    code = *found;
}

}  // namespace kiln::pipeline
