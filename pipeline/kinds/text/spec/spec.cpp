#include "pipeline/kinds/text/spec/spec.h"

#include "pipeline/kinds/text/spec/font_settings.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/spec/tag_settings.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

const ConverterSpec& text_spec() {
    using namespace text_settings;
    static const ConverterSpec kSpec{
        .name = "text",
        .summary = "Checks string sheets, and compiles one table for each language",
        .owners = "Translators",
        // The last four are claimed in order to tell their author what to save them as.
        .extensions = {"xlsx", "xlsm", "xml", "csv", "tsv", "txt", "po", "pot", "xlf", "xliff",
                       "json", "arb", "properties", "xls", "xlsb", "ods", "numbers"},
        .folder = "strings/",
        .sections =
            {{project_settings::kStrings,
              {project_settings::kSourceLanguage, kNamespaces, kPseudo, kBufferSize, kPlaceholders,
               kSyntaxes}},
             {kTags, {kTagType,     kTagOptional,  kTagMaxChars, kTagCharacters, kTagMoreCharacters,
                      kTagNames,    kTagGenders,   kTagMin,      kTagMax,        kTagGrouped,
                      kTagDecimals, kTagMinDigits, kTagStyle,    kTagLength,     kTagSeconds,
                      kTagJoin,     kTagOf,        kTagMaxItems, kTagChoices,    kTagLabels,
                      kTagAlign,    kTagCase,      kTagFont,     kTagSize,       kTagScale,
                      kTagValues,   kTagRuby,      kTagPicture,  kTagChoice,     kTagHeight,
                      kTagDescent}},
             {kFonts,
              {kFontFaces, kFontSize, kFontLineHeight, kFontCombines, kFontWeight, kFontItalic,
               kFontInstance, kFontAxes, kFontDistanceField, kFontFieldSize, kFontSpread}},
             {kBoxes,
              {kBoxFont, kBoxWidth, kBoxLines, kBoxShrink, kBoxAlign, kBoxCase, kBoxLabels,
               kBoxAlsoLabels, kBoxMaxChars, kBoxMaxBytes}},
             {kLanguages,
              {kLanguageGenders, kLanguageCases, kLanguageDigits, kLanguageCalendar,
               kLanguageKeepWords}},
             {kDismissed,
              {kDismissedBreaks, kDismissedNumbers, kDismissedMarks, kDismissedTerms,
               kDismissedCopies, kDismissedInconsistencies}}},
        .borrowed_settings = {project_settings::kBaseLanguages},
        .reads_base = true,
        .exports_workbooks = true};
    return kSpec;
}

}  // namespace kiln::pipeline
