#include "pipeline/kinds/texture/preview/preview.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pipeline/kinds/texture/preview/texture_preview.h"
#include "pipeline/kinds/texture/report/report.h"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t kTextureSide = 128;

/// Compares the textures of one job with what it gives without compression.
class LossMeter {
public:
    explicit LossMeter(const Job& made_by) : made_by_(made_by) {}

    /// Returns nothing if the source has changed since the build.
    std::optional<double> measure(const Texture& texture, const std::string& name) {
        if (is_exact(texture)) {
            return 0;
        }
        if (uncompressed_.empty()) {
            uncompressed_ = convert_uncompressed(made_by_);
        }
        for (const formats::OwnedEntry& entry : uncompressed_) {
            if (entry.kind == Kind::kTexture && entry.name == name) {
                return compression_error(texture, *open_entry<Texture>(entry.view()));
            }
        }
        return std::nullopt;
    }

private:
    const Job& made_by_;
    std::vector<formats::OwnedEntry> uncompressed_;
};

page::Fact loss_fact(std::optional<double> loss) {
    if (!loss) {
        return {kLossFact, "Not measured", -1};
    }
    if (*loss == 0) {
        return {kLossFact, "None"};
    }
    const double decibels = 20 * std::log10(255 / *loss);
    return {kLossFact, fmt::format("{:.1f} of 255 ({:.0f} dB)", *loss, decibels), *loss};
}

page::Facts describe_texture(const Texture& texture, std::optional<double> loss) {
    std::size_t memory = 0;
    for (std::size_t level = 0; level < texture.mip_count(); ++level) {
        memory += texture.mip(level).bytes.size();
    }
    return {.lines = {{"Size", fmt::format("{} × {}", texture.width(), texture.height())},
                      {kFormatFact, describe(texture.format())},
                      {.label = "Mip levels", .amount = static_cast<double>(texture.mip_count())},
                      {.label = "Memory", .amount = static_cast<double>(memory), .is_bytes = true},
                      loss_fact(loss)},
            .is_pixel_art = std::max(texture.width(), texture.height()) <= kLargestPixelArt};
}

std::vector<Preview> preview_textures(const PreviewJob& job) {
    OpenObject object(job.object);
    auto meter = job.made_by ? std::optional<LossMeter>(*job.made_by) : std::nullopt;
    std::vector<Preview> previews;
    for (const std::string& name : job.names) {
        const auto texture = object.open<Texture>(name);
        const std::optional<double> loss = meter ? meter->measure(texture, name) : std::nullopt;
        Preview& preview = previews.emplace_back(Preview{describe_texture(texture, loss)});
        if (job.made_by) {
            preview.facts.image = data_url(draw_texture(texture, kTextureSide));
            preview.is_final = loss.has_value();
        }
    }
    return previews;
}

}  // namespace

Previewer texture_preview() { return {Kind::kTexture, preview_textures}; }

}  // namespace kiln::pipeline
