#include "pipeline/job/file_name_index.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

namespace kiln::pipeline {
namespace {

using Folders = std::vector<char>;

Folders random_folders(std::mt19937& random) {
    Folders folders(random() % 4);
    std::ranges::generate(folders, [&] { return static_cast<char>('a' + random() % 3); });
    return folders;
}

std::string path_through(const Folders& folders, const std::string& file) {
    return fmt::format("{}{}{}", fmt::join(folders, "/"), folders.empty() ? "" : "/", file);
}

/// The folders that a file shares with the end of the path, and then with the start of the asker.
std::pair<std::ptrdiff_t, std::ptrdiff_t> likeness(const Folders& file, const Folders& wanted,
                                                   const Folders& from) {
    return {std::mismatch(file.rbegin(), file.rend(), wanted.rbegin(), wanted.rend()).first -
                file.rbegin(),
            std::ranges::mismatch(file, from).in1 - file.begin()};
}

TEST(FileNameIndex, FindsWhatRankingEveryFileWould) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        const Folders wanted = random_folders(random);
        const Folders from = random_folders(random);
        std::set<Folders> places;
        while (places.size() < 5) {
            places.insert(random_folders(random));
        }
        FileNameIndex index;
        std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, std::set<std::string>> ranked;
        for (const Folders& place : places) {
            const std::string path = "assets/" + path_through(place, "Wood.TGA");
            index.add(path);
            index.add("assets/" + path_through(random_folders(random), "wood.txt"));
            ranked[likeness(place, wanted, from)].insert(path);
        }
        const FileQuery query{"assets/" + path_through(from, "box.obj"),
                              path_through(wanted, "wood.png"),
                              {"png", "tga"}};
        EXPECT_THAT(index.find(FileQuery::from_subject(query.to_subject())),
                    ::testing::ElementsAreArray(ranked.rbegin()->second))
            << query.to_subject();
    }
}

TEST(FileNameIndex, GivesOnlyAFewOfManyEqualsAndNeverTheAsker) {
    FileNameIndex index;
    for (int number = 0; number < 100; ++number) {
        index.add(fmt::format("assets/{}/rig.ma", number));
    }
    const std::vector<std::string> found = index.find({"assets/0/rig.ma", "d:/rig.ma", {"ma"}});
    EXPECT_EQ(found.size(), 5);
    EXPECT_THAT(found, ::testing::Not(::testing::Contains("assets/0/rig.ma")));
}

}  // namespace
}  // namespace kiln::pipeline
