#include "formats/gltf/buffers.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "formats/gltf/container.h"

namespace kiln::formats::gltf {
namespace {

/// meshopt's codecs compress far less than this.
constexpr std::size_t kBestRatio = 256;

struct MeshoptStream {
    Bytes source;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

/// meshoptimizer only asserts what the sizes must be.
bool decode_stream(const MeshoptStream& stream, Buffer& bytes) {
    const auto decodes = [&](auto decode) {
        const auto* source = reinterpret_cast<const unsigned char*>(stream.source.data());
        return decode(bytes.data(), stream.count, stream.stride, source, stream.source.size()) == 0;
    };
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const bool is_index = stream.stride == 2 || stream.stride == 4;
    if (stream.mode == "TRIANGLES") {
        return is_index && stream.count % 3 == 0 && decodes(Decoder{meshopt_decodeIndexBuffer});
    }
    if (stream.mode == "INDICES") {
        return is_index && decodes(Decoder{meshopt_decodeIndexSequence});
    }
    return stream.mode == "ATTRIBUTES" && stream.stride % 4 == 0 && stream.stride <= 256 &&
           decodes(meshopt_decodeVertexBuffer);
}

bool undo_filter(const MeshoptStream& stream, Buffer& bytes) {
    if (stream.filter == "OCTAHEDRAL" && (stream.stride == 4 || stream.stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), stream.count, stream.stride);
    } else if (stream.filter == "QUATERNION" && stream.stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), stream.count, stream.stride);
    } else if (stream.filter == "EXPONENTIAL" && stream.stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), stream.count, stream.stride);
    } else {
        return stream.filter.empty() || stream.filter == "NONE";
    }
    return true;
}

}  // namespace

Bytes part_of(Bytes whole, std::size_t offset, std::size_t size) {
    if (offset > whole.size() || size > whole.size() - offset) {
        throw_damaged("its data reaches past the end of its buffer");
    }
    return whole.subspan(offset, size);
}

Bytes Buffers::view(int index) {
    if (!views_.contains(index)) {
        const tinygltf::BufferView& view =
            item_at(document_.model.bufferViews, index, "buffer view");
        const tinygltf::Value& compression =
            extension_in(view.extensions, "EXT_meshopt_compression");
        views_[index] = compression.IsObject()
                            ? decompress(compression)
                            : part_of(buffer(view.buffer), view.byteOffset, view.byteLength);
    }
    return views_[index];
}

Bytes Buffers::buffer(int index) {
    if (!buffers_.contains(index)) {
        buffers_[index] = load(item_at(document_.buffers, index, "buffer"));
    }
    return buffers_[index];
}

Bytes Buffers::load(const Resource& buffer) {
    if (buffer.uri.empty()) {
        return binary_chunk_;
    }
    if (std::optional<Buffer> content = embedded_content(buffer.uri)) {
        return keep(std::move(*content));
    }
    const std::string path = folder_ + decode_uri(buffer.uri);
    std::optional<Buffer> content = read_side_file_(path);
    if (!content) {
        throw FormatError(
            fmt::format("the scene needs {}, which is not in the project; put it there", path));
    }
    if (content->size() < buffer.size) {
        throw FormatError(fmt::format(
            "{} is cut short, or is from another export; export the scene again", path));
    }
    return keep(std::move(*content));
}

Bytes Buffers::decompress(const tinygltf::Value& compression) {
    const auto size_in = [&](const char* key) {
        return static_cast<std::size_t>(std::max(index_in(compression, key), 0));
    };
    const MeshoptStream stream{.source = part_of(buffer(index_in(compression, "buffer")),
                                                 size_in("byteOffset"), size_in("byteLength")),
                               .count = size_in("count"),
                               .stride = size_in("byteStride"),
                               .mode = member_of(compression, "mode").Get<std::string>(),
                               .filter = member_of(compression, "filter").Get<std::string>()};
    const bool is_plausible = stream.count * stream.stride <= stream.source.size() * kBestRatio;
    Buffer bytes(is_plausible ? stream.count * stream.stride : 0);
    if (bytes.empty() || !decode_stream(stream, bytes) || !undo_filter(stream, bytes)) {
        throw_damaged("its meshopt data cannot be decompressed");
    }
    return keep(std::move(bytes));
}

}  // namespace kiln::formats::gltf
