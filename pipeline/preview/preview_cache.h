#pragma once

#include <optional>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/report/page/content.h"

namespace kiln::pipeline {

/// Keeps what was found out about an asset, so that an image is made once for each content. It is
/// a file of its own, which no build opens.
class PreviewCache {
public:
    explicit PreviewCache(std::string target);

    std::optional<page::Facts> find(const Digest& key);
    void add(const Digest& key, const page::Facts& facts);

    /// Drops what this target had and was not asked for, unless another still has it.
    void finish();

private:
    void keep(const Digest& key);

    std::string target_;
    Database database_;
};

}  // namespace kiln::pipeline
