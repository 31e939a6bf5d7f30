#include <gmock/gmock.h>

#include "pipeline/job/job_file.h"
#include "pipeline/job/run_job.h"
#include "pipeline/job/serialization.h"

namespace kiln::pipeline {
namespace {

enum class Hat { kNone, kCap };

struct Inner {
    std::string name;
    std::set<Code> codes;

    friend bool operator==(const Inner&, const Inner&) = default;
};

struct Outer {
    bool flag = false;
    std::int64_t number = 0;
    float real = 0;
    Hat hat{};
    LabelId label;
    std::optional<Digest> digest;
    std::vector<Inner> list;
    std::map<int, Inner> map;

    friend bool operator==(const Outer&, const Outer&) = default;
};

Outer filled_outer() {
    const Inner inner{"ü", {Code::kTextStale, Code::kAlphaLost}};
    return {true,          INT64_MIN,   0.25F,        Hat::kCap, LabelId("hello"),
            digest_of({}), {inner, {}}, {{-3, inner}}};
}

struct OneField {
    std::uint32_t number = 0;
};

struct TwoFields {
    std::uint32_t number = 0;
    std::string_view text;
};

TEST(Serialization, KeepsEveryFieldOfAStructThatListsNone) {
    EXPECT_EQ(deserialize<Outer>(serialize(filled_outer())), filled_outer());
    EXPECT_EQ(deserialize<Outer>(serialize(Outer())), Outer());
}

TEST(Serialization, WritesTheFieldsAndNoPadding) {
    EXPECT_EQ(text_of(serialize(TwoFields{300, "hi"})), "\x02\xac\x02\x02hi");
}

TEST(Serialization, RefusesBytesThatAreCutShortOrGoOn) {
    Buffer bytes = serialize(filled_outer());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THROW(deserialize<Outer>(Bytes(bytes).first(size)), DecodingError) << size;
    }
    bytes.push_back({});
    EXPECT_THROW(deserialize<Outer>(bytes), DecodingError);
}

TEST(Serialization, RefusesAStructThatHasSinceGrown) {
    EXPECT_THROW(deserialize<TwoFields>(serialize(OneField{1})), DecodingError);
}

TEST(Serialization, RefusesWhatItsTypeCannotHold) {
    EXPECT_THROW(deserialize<std::uint8_t>(serialize(256)), DecodingError);
    EXPECT_THROW(deserialize<std::vector<int>>(serialize(UINT64_MAX)), DecodingError);
    EXPECT_THROW(deserialize<Code>(serialize(std::string("no-such-code"))), DecodingError);
}

TEST(JobFile, HoldsAnyBytesOnOneLine) {
    Job job{.action = Action::kCombine, .request = RequestType::kSequence};
    for (int byte = 0; byte < 256; ++byte) {
        job.subject += static_cast<char>(byte);
    }
    job.options.set(project_settings::kCompress, "true");
    std::string line = to_line(job);
    ASSERT_EQ(line.find('\n'), line.size() - 1);
    line.pop_back();
    const Job read = parse_job(line);
    EXPECT_EQ(read.subject, job.subject);
    EXPECT_EQ(read.request, RequestType::kSequence);
    EXPECT_TRUE(read.options.get(project_settings::kCompress));
}

StepResult result_of_converter(Convert convert) {
    Workspace workspace{ObjectStore("unused")};
    return run_job(convert, {.subject = "assets/a.txt"}, workspace);
}

TEST(StepResults, HoldOnlyUtf8InTheirMessages) {
    const StepResult result = result_of_converter(
        [](Conversion& conversion) { conversion.report({Code::kFileUnreadable, "caf\xe9"}); });
    EXPECT_EQ(result.details.diagnostics.at(0).message, "caf\uFFFD");
}

TEST(StepResults, KeepOnlyDiagnosticsAndDependenciesWhenAbandoned) {
    const StepResult result = result_of_converter([](Conversion& conversion) {
        conversion.depend_on({.subject = "side"});
        conversion.depend_on({.subject = "side"});
        conversion.report({Code::kFileUnreadable, "no"});
        conversion.offer("topic");
        conversion.sum_up(to_buffer("half done"));
        conversion.abandon();
    });
    const StepDetails expected{.dependencies = {{.subject = "side"}},
                               .diagnostics = {{Code::kFileUnreadable, "no", "assets/a.txt"}}};
    EXPECT_EQ(result.details, expected);
}

}  // namespace

}  // namespace kiln::pipeline
