#include "pipeline/link/link_checks.h"

#include <gmock/gmock.h>

#include <deque>

#include "pipeline/kinds/registry.h"
#include "pipeline/settings/settings_file.h"

namespace kiln::pipeline {
namespace {

/// Tells the size of the one item, as a fault.
std::vector<Diagnostic> tell_size(const LinkView& view) {
    return {{Code::kBudgetExceeded, std::to_string(view.size_of(view.items()[0]))}};
}

class DeclaredReads : public ::testing::Test {
protected:
    void SetUp() override {
        set.add("a.bin", results.back());
        set.finish();
    }

    std::string run_checks(const LinkChanges& changes) {
        LinkInputs inputs(set, settings, store);
        run_link_checks(inputs, {}, changes, findings);
        return all_faults(findings, settings).at(0).message;
    }

    LinkChanges rewrite(std::uint64_t size) {
        const StepResult& old = results.back();
        const Digest object = Hasher().add(results.size()).finish();
        results.push_back({.object = object, .outputs = {{Kind::kRaw, "a", size}}});
        LinkChanges changes{.is_all = false};
        EXPECT_TRUE(set.replace(old, "a.bin", results.back(), changes));
        return changes;
    }

    LinkRules rules;
    std::deque<StepResult> results{{.object = Digest(), .outputs = {{Kind::kRaw, "a", 10}}}};
    LinkSet set{rules};
    Settings settings = parse_settings("", "kiln.toml", registered_converters());
    ObjectStore store{"no store"};
    LinkFindings findings;
};

TEST_F(DeclaredReads, AreAllThatACheckCanRead) {
    LinkInputs inputs(set, settings, store);
    const LinkView view(inputs, {.contents = {Kind::kTable}});
    const LinkItem& item = view.items()[0];
    EXPECT_THROW(view.size_of(item), std::logic_error);
    EXPECT_THROW(view.holder_of(item), std::logic_error);
    EXPECT_THROW(view.content_of(item), std::logic_error);
    EXPECT_THROW(view.members_of(Kind::kRaw, "a"), std::logic_error);
}

TEST_F(DeclaredReads, RunACheckAgainWhenTheyChange) {
    rules.checks.push_back({{.sizes = true}, tell_size});
    EXPECT_EQ(run_checks({.is_all = true}), "10");
    EXPECT_EQ(run_checks(rewrite(11)), "11");
}

TEST_F(DeclaredReads, KeepAChecksFindingsWhileTheyStayTheSame) {
    rules.checks.push_back({{.sizes = true}, tell_size});
    EXPECT_EQ(run_checks({.is_all = true}), "10");
    rules.checks[0].run = [](const LinkView& /*view*/) { return std::vector<Diagnostic>(); };
    EXPECT_EQ(run_checks(rewrite(10)), "10");
}

TEST_F(DeclaredReads, OfContentsAndMembersAreTouchedOnlyByTheirKinds) {
    const LinkChanges changes = rewrite(10);
    EXPECT_TRUE(changes.touch({.contents = {Kind::kRaw}}, rules));
    EXPECT_FALSE(changes.touch({.members = true, .contents = {Kind::kTable}}, rules));
    rules.member_readers.push_back({Kind::kRaw});
    EXPECT_TRUE(changes.touch({.members = true}, rules));
}

}  // namespace
}  // namespace kiln::pipeline
