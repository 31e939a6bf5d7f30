#include "formats/bc7/trials.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace kiln::formats::bc7 {
namespace {

float error_of(Guess guess) { return std::bit_cast<float>(guess); }

const Route& route_of(std::size_t search) {
    static const auto kRoutes = [] {
        std::array<Route, kSearches.size()> routes;
        std::ranges::transform(kSearches, routes.begin(), [](const Search& it) {
            return plan_route(it.subsets, it.partitions());
        });
        return routes;
    }();
    return kRoutes[search];
}

std::vector<Trial> sorted(std::span<const Trial> trials) {
    const auto rank = [](Trial it) { return it.variant() * 2 + (it.is_sole() ? 1 : 0); };
    std::array<std::size_t, kVariants.size() * 2> starts{};
    for (const Trial it : trials) {
        ++starts[rank(it)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    std::vector<Trial> in_order(trials.begin(), trials.end());
    for (const Trial it : trials) {
        in_order[starts[rank(it)]++] = it;
    }
    return in_order;
}

}  // namespace

void TrialChooser::guess(BlockList list, const GuessRequest& request) {
    for (std::size_t first = 0; first < list.size(); first += kBatchSize) {
        const BlockList batch = list.subspan(first, std::min(kBatchSize, list.size() - first));
        load_batch(chunk_.blocks, batch, pixels_);
        for (std::size_t place = 0; request.subsets > 1 && place < request.kept; ++place) {
            for (std::size_t lane = 0; lane < batch.size(); ++lane) {
                batch_guesses_.best[place][lane] = guesses_[place][batch[lane]];
            }
        }
        kernels_.guess(pixels_, request, batch_guesses_);
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
            const std::uint32_t block = batch[lane];
            latest_[block] = batch_guesses_.latest[lane];
            guesses_[0][block] = batch_guesses_.best[0][lane];
            guesses_[1][block] = batch_guesses_.best[1][lane];
            for (std::size_t place = 2; place < request.kept; ++place) {
                guesses_[place][block] = batch_guesses_.best[place][lane];
            }
        }
    }
}

template <class Test>
BlockList TrialChooser::those_of(BlockList list, const Test& passes) {
    std::size_t count = 0;
    for (const std::uint32_t block : list) {
        passing_[count] = block;
        count += passes(block) ? 1 : 0;
    }
    return BlockList(passing_).first(count);
}

std::span<const Trial> TrialChooser::most_promising(BlockList list) {
    constexpr Guess kMode5 = guess_tag(index_of({5}), 0);
    const Effort effort = effort_;
    std::size_t count = 0;
    for (const std::uint32_t block : list) {
        const auto offer = [&](std::size_t tag, bool is_wanted) {
            trials_[count] = {block, tag};
            count += is_wanted ? 1 : 0;
        };
        // Transparent pixels must keep an alpha of exactly 0, for which alpha needs a line of its
        // own.
        if (chunk_.traits[block].is_cut_out) {
            offer(kMode5, true);
            offer(guess_tag(index_of({4, 0, true}), 0), true);
            continue;
        }
        const std::size_t first = count;
        const float limit = error_of(guesses_[0][block]) * effort.within;
        offer(tag_of(guesses_[0][block]), true);
        for (std::size_t place = 1; place < effort.trials; ++place) {
            offer(tag_of(guesses_[place][block]), error_of(guesses_[place][block]) <= limit);
        }
        // A block of two colors needs no steps between its endpoints, and mode 5 has both pure
        // black and pure white.
        offer(kMode5, chunk_.traits[block].has_two_colors);
        trials_[first].set_sole(count == first + 1);
    }
    return std::span(trials_).first(count);
}

std::vector<Trial> TrialChooser::choose(const Chunk& chunk, BlockList list, bool has_alpha) {
    chunk_ = chunk;
    const auto needs_guess = [&](std::uint32_t block) { return !chunk.traits[block].is_cut_out; };
    BlockList searched = has_alpha ? those_of(list, needs_guess) : list;
    guess(searched, {has_alpha, 1, {}, effort_.trials});

    const auto gates = has_alpha ? std::span<const Gate>(effort_.alpha_gates) : effort_.gates;
    for (std::size_t search = 0; search < gates.size(); ++search) {
        searched = those_of(searched, [&, gate = gates[search]](std::uint32_t block) {
            const float error = error_of(guesses_[0][block]);
            return std::min(error - gate.above, error * gate.within - latest_[block]) > 0;
        });
        if (!searched.empty()) {
            guess(searched,
                  {has_alpha, kSearches[search].subsets, route_of(search), effort_.trials});
        }
    }
    return sorted(most_promising(list));
}

}  // namespace kiln::formats::bc7
