#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/mapped_packs.h"

namespace kiln::pipeline {

/// The base of an expansion is missing or cannot be used. The message gives the cause and the fix.
class BaseUnusable : public std::runtime_error {
public:
    BaseUnusable(const std::string& folder, const std::string& fault)
        : std::runtime_error("the base " + folder + " " + fault) {}
};

/// The output of the game that an expansion is mounted over. Its packs stay mapped, so it does not
/// change when the game is built again. Use it from one thread.
class BaseBuild {
public:
    /// Opens an output folder, and checks the indices of its packs. Throws `BaseUnusable`.
    explicit BaseBuild(std::string folder);

    const Manifest& manifest() const { return packs_->manifest(); }

    /// Returns the packs, in the manifest's order.
    std::span<const Pack> packs() const { return packs_->packs().packs(); }

    /// Returns every entry as it is stored, sorted by id and kind.
    std::span<const Entry> entries() const;

    /// Returns one of those entries, or null.
    const Entry* find(Kind kind, std::uint64_t id) const;

    /// Returns the entry that stores this one's bytes, which is usually itself.
    const Entry& holder_of(const Entry& entry) const;

    /// Returns an entry with its plain bytes, which lie in `memory` if it was compressed. Throws
    /// `BaseUnusable` unless the loader accepts them.
    Entry content_of(const Entry& entry, Buffer& memory) const;

    /// Throws the `BaseUnusable` for an error of the loader, unless it is `kNone`.
    void check(Error error) const;

private:
    std::string folder_;
    std::vector<Pack> slots_;
    std::unique_ptr<MappedPacks> packs_;
    mutable std::vector<Entry> entries_;  ///< A build with nothing to do seldom needs them.
};

/// Returns the path of an output folder's manifest, and then of each pack that it lists, whether or
/// not the files are there.
std::vector<std::string> files_of_build(const std::string& folder);

}  // namespace kiln::pipeline
