#include "kiln/result.h"

namespace kiln {

const char* describe(Error error) {
    switch (error) {
        case Error::kNone: return "no error";
        case Error::kNotFound: return "not found";
        case Error::kNotAPack: return "not a Kiln pack";
        case Error::kDamaged: return "the data is damaged";
        case Error::kTooNew: return "the data was built by a newer Kiln";
        case Error::kMisaligned: return "the memory is not aligned to 16 bytes";
        case Error::kBufferTooSmall: return "the buffer is too small";
        case Error::kReadFailed: return "the file could not be read";
        case Error::kLanguageLost: return "reading failed half-way, and no language is loaded";
        case Error::kBadArgument: return "a tag has no usable value";
        case Error::kAmbiguous: return "several nodes have that name";
        case Error::kNoBox: return "the string has no box with a font";
        case Error::kGlyphMissing: return "a value has a character that is not in the atlas";
        case Error::kNeedsShaper: return "a value is in a script that needs the game's shaper";
        case Error::kOtherColumns:
            return "the table's columns have changed since the game was built";
        case Error::kCompressed: return "the entry is compressed, and must be unpacked first";
        case Error::kOtherBuild: return "the patch is for another build";
    }
    return "unknown error";
}

}  // namespace kiln
