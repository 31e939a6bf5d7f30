// Each block's error in every variant is first guessed, and only the most promising are fitted.
// Between the stages, blocks are sorted into lists by what they need next, so that every lane of
// a vector does useful work.
#include "formats/bc7/encoder.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "formats/bc7/effort.h"
#include "formats/bc7/one_color.h"

namespace kiln::formats::bc7 {
namespace {

float error_of(Guess guess) { return std::bit_cast<float>(guess); }

/// A block, and for a mode with subsets the partition to try.
struct Trial {
    std::uint32_t block = 0;
    std::uint8_t partition = 0;
};

using Trials = std::vector<Trial>;

struct Progress {
    std::array<Guess, kMostGuesses> guesses{};
    Block best{};
    float error = 0;
};

void write_block(const Block& block, std::size_t index, std::span<std::byte> into) {
    const PackedBlock packed = pack(block);
    std::memcpy(&into[index * sizeof packed], &packed, sizeof packed);
}

bool has_two_colors(const BlockPixels& block) {
    const auto other = std::ranges::find_if(block, [&](Pixel it) { return it != block[0]; });
    return std::all_of(other, block.end(),
                       [&](Pixel it) { return it == block[0] || it == *other; });
}

bool is_cut_out(const BlockPixels& block) {
    return std::ranges::all_of(block, [](Pixel it) { return it.alpha == 0 || it.alpha == 255; });
}

int line_count_of(const Mode& mode) { return mode.second_index_bits > 0 ? 2 : mode.subsets; }

LineRequest request_for(const Variant& variant, int line, bool has_alpha, const Effort& effort) {
    const Mode& mode = kModes[variant.mode];
    LineRequest request{.end_bits = mode.color_bits,
                        .low_bit = mode.low_bit,
                        .index_bits = mode.index_bits,
                        .starts = effort.starts,
                        .rounds = effort.rounds};
    if (mode.second_index_bits == 0) {
        request.channel_count = has_alpha ? 4 : 3;
        request.low_bit = mode.alpha_bits > 0 && !has_alpha ? LowBit::kSet : mode.low_bit;
        return request;
    }
    std::swap(request.channels[3], request.channels[(variant.rotation + 3) % 4]);
    const bool is_lone = line == 1;
    request.index_bits =
        is_lone != variant.swaps_indices ? mode.second_index_bits : mode.index_bits;
    if (is_lone) {
        request.channel_count = 1;
        request.channels[0] = request.channels[3];
        request.end_bits = mode.alpha_bits;
    }
    return request;
}

/// A line that was fitted without alpha is opaque.
Line line_in(const BatchLines& lines, std::size_t lane, bool has_alpha) {
    const std::uint32_t alpha = has_alpha ? 0 : 0xff000000;
    return {{lines.ends[0][lane] | alpha, lines.ends[1][lane] | alpha},
            lines.index_halves[0][lane] | std::uint64_t{lines.index_halves[1][lane]} << 32};
}

class Encoder {
public:
    Encoder(std::span<const BlockPixels> blocks, const Effort& effort, const Kernels& kernels)
        : blocks_(blocks), effort_(effort), kernels_(kernels), progress_(blocks.size()) {}

    /// All the blocks in the list have alpha, or none has.
    void encode(const Trials& list, bool has_alpha, std::span<std::byte> into) {
        for (const Trial& it : list) {
            progress_[it.block].guesses.fill(kNoGuess);
            progress_[it.block].error = error_of(kNoGuess);
        }
        guess(list, {has_alpha, 1, {}, effort_.trials});
        for (const Search& search : effort_.searches) {
            if (search.subsets == 2 || !has_alpha) {
                guess(worse_than(list, search.above),
                      {has_alpha, search.subsets, search.partitions(), effort_.trials});
            }
        }
        const auto trials = choose_trials(list, has_alpha);
        for (std::size_t variant = 0; variant < kVariants.size(); ++variant) {
            for_each_batch(trials[variant], [&](std::span<const Trial> batch) {
                fit(batch, kVariants[variant], has_alpha);
            });
        }
        for (const Trial& it : list) {
            write_block(progress_[it.block].best, it.block, into);
        }
    }

private:
    /// Lanes past the end of the list keep what they had.
    template <class Work>
    void for_each_batch(std::span<const Trial> list, const Work& work) {
        for (std::size_t first = 0; first < list.size(); first += kBatchSize) {
            const auto batch = list.subspan(first, std::min(kBatchSize, list.size() - first));
            for (std::size_t lane = 0; lane < batch.size(); ++lane) {
                const BlockPixels& block = blocks_[batch[lane].block];
#pragma GCC unroll 16
                for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
                    pixels_[pixel][lane] = std::bit_cast<std::uint32_t>(block[pixel]);
                }
            }
            work(batch);
        }
    }

    void guess(const Trials& list, const GuessRequest& request) {
        Guesses guesses{};
        for_each_batch(list, [&](std::span<const Trial> batch) {
            for (std::size_t place = 0; place < request.kept; ++place) {
                for (std::size_t lane = 0; lane < batch.size(); ++lane) {
                    guesses[place][lane] = progress_[batch[lane].block].guesses[place];
                }
            }
            kernels_.guess(pixels_, request, guesses);
            for (std::size_t place = 0; place < request.kept; ++place) {
                for (std::size_t lane = 0; lane < batch.size(); ++lane) {
                    progress_[batch[lane].block].guesses[place] = guesses[place][lane];
                }
            }
        });
    }

    /// Without a branch, which would be guessed wrong half the time.
    Trials worse_than(const Trials& list, float error) const {
        Trials worse(list.size());
        std::size_t count = 0;
        for (const Trial& it : list) {
            worse[count] = it;
            count += error_of(progress_[it.block].guesses[0]) > error ? 1 : 0;
        }
        worse.resize(count);
        return worse;
    }

    std::array<Trials, kVariants.size()> choose_trials(const Trials& list, bool has_alpha) const {
        std::array<Trials, kVariants.size()> trials;
        for (const Trial& it : list) {
            // What is clear must stay quite clear, for which alpha needs a line of its own.
            if (has_alpha && is_cut_out(blocks_[it.block])) {
                trials[index_of({5})].push_back({it.block});
                trials[index_of({4, 0, true})].push_back({it.block});
                continue;
            }
            const auto guesses = std::span(progress_[it.block].guesses).first(effort_.trials);
            for (const Guess guess : guesses) {
                if (error_of(guess) > error_of(guesses[0]) * effort_.within) {
                    break;
                }
                trials[tag_of(guess) / kPartitionCount].push_back(
                    {it.block, static_cast<std::uint8_t>(tag_of(guess) % kPartitionCount)});
            }
            // These lose nothing by steps, and mode 5 has both pure black and pure white.
            if (has_two_colors(blocks_[it.block])) {
                trials[index_of({5})].push_back({it.block});
            }
        }
        return trials;
    }

    void fit(std::span<const Trial> batch, const Variant& variant, bool has_alpha) {
        const Mode& mode = kModes[variant.mode];
        const auto lines = std::span(lines_).first(line_count_of(mode));
        members_.fill(0xffff);
        for (int line = 0; line < std::ssize(lines); ++line) {
            for (std::size_t lane = 0; mode.subsets > 1 && lane < batch.size(); ++lane) {
                members_[lane] = kPartitions[mode.subsets - 1][batch[lane].partition][line].pixels;
            }
            kernels_.fit(pixels_, members_, request_for(variant, line, has_alpha, effort_),
                         lines[line]);
        }
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
            float error = 0;
            for (const BatchLines& line : lines) {
                error += line.errors[lane];
            }
            if (Progress& progress = progress_[batch[lane].block]; error < progress.error) {
                progress.error = error;
                progress.best = {variant.mode, batch[lane].partition, variant.rotation,
                                 variant.swaps_indices};
                std::ranges::transform(
                    lines, progress.best.lines.begin(),
                    [&](const BatchLines& it) { return line_in(it, lane, has_alpha); });
            }
        }
    }

    BatchPixels pixels_{};
    Batch<std::uint32_t> members_{};
    std::array<BatchLines, 3> lines_{};
    std::span<const BlockPixels> blocks_;
    const Effort& effort_;
    const Kernels& kernels_;
    std::vector<Progress> progress_;
};

}  // namespace

void encode_blocks(std::span<const BlockPixels> blocks, Quality quality, std::span<std::byte> into,
                   const Kernels& kernels) {
    Trials opaque;
    Trials others;
    for (std::uint32_t index = 0; index < blocks.size(); ++index) {
        std::uint32_t in_all = ~0U;
        std::uint32_t in_any = 0;
        for (const std::uint32_t pixel :
             std::bit_cast<std::array<std::uint32_t, kPixels>>(blocks[index])) {
            in_all &= pixel;
            in_any |= pixel;
        }
        if (in_all == in_any) {
            write_block(one_color_block(blocks[index][0]), index, into);
        } else {
            (in_all >> 24 == 255 ? opaque : others).push_back({index});
        }
    }
    Encoder encoder(blocks, quality == Quality::kBest ? kBestEffort : kDefaultEffort, kernels);
    encoder.encode(opaque, false, into);
    encoder.encode(others, true, into);
}

}  // namespace kiln::formats::bc7
