#include "formats/tiled/layer_data.h"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>

#include "formats/base64/base64.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/deflate/deflate.h"

namespace kiln::formats::tiled {
namespace {

using Cells = std::vector<std::uint32_t>;

// Each of these two fills the cells, and returns whether it found exactly that many.

bool read_numbers(std::string_view text, Cells& cells) {
    const auto skip_gaps = [&] {
        text.remove_prefix(std::min(text.find_first_not_of(", \t\r\n"), text.size()));
    };
    for (std::uint32_t& cell : cells) {
        skip_gaps();
        if (take_leading_number(text, cell) != std::errc()) {
            return false;
        }
    }
    skip_gaps();
    return text.empty();
}

bool unpack(Bytes packed, const Element& data, Cells& cells) {
    const std::string compression = data.text("compression");
    const std::span<std::byte> into = std::as_writable_bytes(std::span(cells));
    const std::size_t size = into.size();
    if (compression.empty()) {
        std::ranges::copy(packed.first(std::min(size, packed.size())), into.begin());
        return packed.size() == size;
    }
    if (compression == "zstd") {
        return ZSTD_decompress(into.data(), size, packed.data(), packed.size()) == size;
    }
    if (compression != "zlib" && compression != "gzip") {
        data.refuse(
            fmt::format("the compression \"{}\" is unknown; save the layer as CSV", compression));
    }
    return inflate_exactly(packed, into,
                           compression == "zlib" ? DeflateWrapper::kZlib : DeflateWrapper::kGzip);
}

}  // namespace

Cells read_cells(const Element& data, const Element& holder, std::size_t count) {
    Cells cells(count);
    const std::string& text = holder.node->text;
    const bool is_base64 = data.text("encoding") == "base64";
    const bool is_valid = is_base64 ? unpack(decode_base64(text).value_or(Buffer()), data, cells)
                                    : read_numbers(text, cells);
    if (!is_valid) {
        holder.refuse(
            fmt::format("this does not hold the {} cells that it should; if the file "
                        "was merged or edited by hand, save it again in Tiled",
                        count));
    }
    return cells;
}

}  // namespace kiln::formats::tiled
