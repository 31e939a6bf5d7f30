#include "formats/base64/base64.h"

#include <openssl/evp.h>

#include <climits>
#include <memory>

namespace kiln::formats {

std::string encode_base64(Bytes bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                    reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

std::optional<Buffer> decode_base64(std::string_view text) {
    const std::unique_ptr<EVP_ENCODE_CTX, void (*)(EVP_ENCODE_CTX*)> context(EVP_ENCODE_CTX_new(),
                                                                             EVP_ENCODE_CTX_free);
    EVP_DecodeInit(context.get());
    Buffer bytes(text.size() + 1);
    auto* into = reinterpret_cast<unsigned char*>(bytes.data());
    int size = 0;
    int last_size = 0;
    if (text.size() > INT_MAX ||
        EVP_DecodeUpdate(context.get(), into, &size,
                         reinterpret_cast<const unsigned char*>(text.data()),
                         static_cast<int>(text.size())) < 0 ||
        EVP_DecodeFinal(context.get(), into + size, &last_size) < 0) {
        return std::nullopt;
    }
    bytes.resize(size + last_size);
    return bytes;
}

}  // namespace kiln::formats
