#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kiln/manifest.h"
#include "pipeline/link/link_view.h"
#include "pipeline/names/identifiers.h"

namespace kiln::pipeline {

inline constexpr const char* kHeaderFile = "kiln_assets.h";

/// The generated header, which gives a game in C++ or C its ids and the sizes of its buffers.
class Header {
public:
    explicit Header(const Manifest& manifest) : manifest_(manifest) {}

    /// Its sizes follow from the entries, so a part that uses them must declare those as read.
    const Manifest& manifest() const { return manifest_; }

    /// Includes one of the loader's headers, for C++.
    void include(std::string_view path);

    /// `comment` may be empty.
    void add_size(std::string_view identifier, std::uint64_t size, std::string_view comment);

    /// Adds a namespace with a constant of the type `kiln::<type>` for each name.
    void add_ids(std::string_view name_space, std::string_view type,
                 const std::vector<NamedId>& names);

    /// Adds declarations that C does not get.
    void add_cpp(std::string_view declarations) { cpp_ += declarations; }

    std::string text() const;

private:
    const Manifest& manifest_;
    std::string includes_;
    std::string cpp_;
    std::string c_;
};

/// Returns a header with the id of each plain asset, and the parts that the kinds write. That of
/// an expansion describes it as mounted over its base.
std::string make_header(const Manifest& manifest, LinkInputs& inputs);

/// Returns the names and ids by which a game asks for a kind's assets, which is without their
/// language.
std::vector<NamedId> plain_names_of(const LinkView& view, Kind kind);

/// Returns the next of four sizes for each doubling, so that a game seldom has to be compiled
/// again. It is at least `least`, which is a power of two.
std::uint64_t round_up_size(std::uint64_t size, std::uint64_t least);

}  // namespace kiln::pipeline
