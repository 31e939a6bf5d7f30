#include "pipeline/core/diagnostic.h"

#include <algorithm>
#include <array>

namespace kiln::pipeline {
namespace {

constexpr Severity kError = Severity::kError;
constexpr Severity kWarning = Severity::kWarning;

/// Lowering one of these would publish a placeholder, or packs that a game cannot use, as a
/// success.
constexpr bool kFixed = false;

constexpr std::array kCodes{
    CodeInfo{Code::kAlphaLost, "alpha-lost", kError},
    CodeInfo{Code::kAssetMissing, "asset-missing", kError},
    CodeInfo{Code::kAtlasConflict, "atlas-conflict", kError, kFixed},
    CodeInfo{Code::kBoxUnknown, "box-unknown", kError},
    CodeInfo{Code::kBudgetExceeded, "budget-exceeded", kError},
    CodeInfo{Code::kBufferExceeded, "buffer-exceeded", kError, kFixed},
    CodeInfo{Code::kCacheUnusable, "cache-unusable", kWarning},
    CodeInfo{Code::kCellInvalid, "cell-invalid", kError},
    CodeInfo{Code::kCellRetyped, "cell-retyped", kError},
    CodeInfo{Code::kCharacterInvalid, "character-invalid", kError},
    CodeInfo{Code::kClipInvalid, "clip-invalid", kError},
    CodeInfo{Code::kColumnIgnored, "column-ignored", kWarning},
    CodeInfo{Code::kCommandFailed, "command-failed", kError, kFixed},
    CodeInfo{Code::kConverterFailed, "converter-failed", kError, kFixed},
    CodeInfo{Code::kConverterTimeout, "converter-timeout", kError, kFixed},
    CodeInfo{Code::kExportConflict, "export-conflict", kError},
    CodeInfo{Code::kFileChanged, "file-changed", kError, kFixed},
    CodeInfo{Code::kFileSuperseded, "file-superseded", kWarning},
    CodeInfo{Code::kFileUnreadable, "file-unreadable", kError, kFixed},
    CodeInfo{Code::kFileUnused, "file-unused", kWarning},
    CodeInfo{Code::kFontUnusable, "font-unusable", kError, kFixed},
    CodeInfo{Code::kFormMissing, "form-missing", kError},
    CodeInfo{Code::kFormUnknown, "form-unknown", kError},
    CodeInfo{Code::kFormUnused, "form-unused", kWarning},
    CodeInfo{Code::kGlyphMissing, "glyph-missing", kError},
    CodeInfo{Code::kHeadingsUnclear, "headings-unclear", kError},
    CodeInfo{Code::kLabelDuplicate, "label-duplicate", kError},
    CodeInfo{Code::kLabelInvalid, "label-invalid", kError},
    CodeInfo{Code::kLabelMissing, "label-missing", kWarning},
    CodeInfo{Code::kLabelUnknown, "label-unknown", kWarning},
    CodeInfo{Code::kLanguageUnknown, "language-unknown", kError},
    CodeInfo{Code::kLimitInvalid, "limit-invalid", kError},
    CodeInfo{Code::kMapIncomplete, "map-incomplete", kWarning},
    CodeInfo{Code::kMipMisfit, "mip-misfit", kError, kFixed},
    CodeInfo{Code::kNameCollision, "name-collision", kError, kFixed},
    CodeInfo{Code::kNeedsMaya, "needs-maya", kError, kFixed},
    CodeInfo{Code::kPictureUntranslated, "picture-untranslated", kWarning},
    CodeInfo{Code::kPseudoMisfit, "pseudo-misfit", kWarning},
    CodeInfo{Code::kResultDiffers, "result-differs", kError},
    CodeInfo{Code::kRowDuplicate, "row-duplicate", kError, kFixed},
    CodeInfo{Code::kRowTooLong, "row-too-long", kError},
    CodeInfo{Code::kRuleUnused, "rule-unused", kWarning},
    CodeInfo{Code::kSceneIncomplete, "scene-incomplete", kWarning},
    CodeInfo{Code::kSoundClipped, "sound-clipped", kWarning},
    CodeInfo{Code::kSourceMissing, "source-missing", kError, kFixed},
    CodeInfo{Code::kTagMissing, "tag-missing", kError},
    CodeInfo{Code::kTagUnbalanced, "tag-unbalanced", kError},
    CodeInfo{Code::kTagUnknown, "tag-unknown", kError},
    CodeInfo{Code::kTextMissing, "text-missing", kWarning},
    CodeInfo{Code::kTextOverflow, "text-overflow", kError},
    CodeInfo{Code::kTextStale, "text-stale", kWarning},
    CodeInfo{Code::kTextTooComplex, "text-too-complex", kError},
    CodeInfo{Code::kTextureAmbiguous, "texture-ambiguous", kWarning},
    CodeInfo{Code::kTextureMissing, "texture-missing", kWarning},
    CodeInfo{Code::kVoiceMissing, "voice-missing", kWarning},
    CodeInfo{Code::kVoiceSilent, "voice-silent", kWarning},
    CodeInfo{Code::kVoiceUnlabelled, "voice-unlabelled", kWarning},
    CodeInfo{Code::kWeightsDropped, "weights-dropped", kWarning},
};

}  // namespace

std::span<const CodeInfo> all_codes() { return kCodes; }

const CodeInfo& info(Code code) { return *std::ranges::find(kCodes, code, &CodeInfo::code); }

std::optional<Code> find_code(std::string_view name) {
    const auto* found = std::ranges::find(kCodes, name, &CodeInfo::name);
    return found == kCodes.end() ? std::nullopt : std::optional(found->code);
}

std::string_view name_of(Severity severity) {
    switch (severity) {
        case Severity::kIgnored: return "ignore";
        case Severity::kWarning: return "warning";
        case Severity::kError: return "error";
    }
    return "";
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
    return std::ranges::find(diagnostics, kError, &Diagnostic::severity) != diagnostics.end();
}

}  // namespace kiln::pipeline
