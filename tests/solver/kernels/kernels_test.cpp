// Holds each kernel of each instruction set to its plain version.
#include <gtest/gtest.h>

#include <random>

#include "morris/game.hpp"
#include "solver/retrograde/rows/reorderings.hpp"
#include "tests/reference/plain_kernels.hpp"
#include "tests/support/kernel_sets.hpp"

namespace morris {
namespace {

class EachKernel : public test::WithEachKernelSet {
 protected:
  std::vector<Word> random_words(std::size_t words) {
    std::vector<Word> row(words);
    std::ranges::generate(row, std::ref(random));
    return row;
  }

  std::vector<std::uint8_t> random_depths(std::size_t columns) {
    std::vector<std::uint8_t> row(columns + slack);
    std::ranges::generate(row, [&] { return random() % 3 == 0 ? not_won<std::uint8_t> : random() % 254; });
    return row;
  }

  /// Calls `check(row, link, board)` for the moves of some rows of the 24-point board.
  template <class Check>
  void for_some_links(Check&& check) {
    const Game game = Game::built_in("morabaraba");
    const Index index(game.definition().board);
    Row row(game.definition(), index);
    // The first row has no piece on the high points, and the last none on the low.
    for (const std::size_t number : {std::size_t{0}, std::size_t{random() % index.row_count(11)},
                                     std::size_t{index.row_count(11) - 1}}) {
      row.go_to(index.rows(11)[number]);
      for (const Link& link : row.slides(0)) check(row, link, game.definition().board);
      for (const Link& link : row.placements()) check(row, link, game.definition().board);
      for (const int takes : {1, 2}) {
        for (const Link& link : row.removals(takes)) check(row, link, game.definition().board);
      }
    }
  }

  std::mt19937_64 random{7};
  TablePrefetcher table_ahead;
  RowPrefetcher row_ahead;
};

TEST_P(EachKernel, AppliesTerms) {
  for (int i = 0; i < 600; ++i) {
    const int variables = max_vector_variables + i / 2 % 5;
    const auto some = [&] { return Column(static_cast<std::uint32_t>(random())); };
    const Column half = some();
    const Column fixed = half & some() & Column::below(variables);
    const Column ones = fixed & some();
    const Term term{ones, fixed & ~ones, fixed & some()};
    const Word invert = i % 2 == 0 ? 0 : all_bits;
    const std::vector<Word> source = random_words(truth_table_words(variables));
    std::vector<Word> fast = random_words(source.size());
    std::vector<Word> slow = fast;
    kernels().bits.apply_terms(fast.data(), source.data(), invert, variables, {&term, 1}, table_ahead);
    plain::apply_terms(slow.data(), source.data(), invert, variables, {&term, 1});
    ASSERT_EQ(fast, slow) << "case " << i;
  }
}

TEST_P(EachKernel, RenamesVariablesInAnyOrder) {
  for (int i = 0; i < 500; ++i) {
    Renaming renaming{.target_variables = static_cast<int>(3 + random() % 11)};
    renaming.source_variables = renaming.target_variables - 1 + static_cast<int>(random() % 4);
    std::vector<std::uint8_t> places(
        std::max(renaming.source_variables, renaming.target_variables) + random() % 2, Renaming::absent);
    std::iota(places.begin(), places.begin() + renaming.source_variables, 0);
    std::ranges::shuffle(places, random);
    std::ranges::copy(places, renaming.source_of.begin());
    const Word invert = i % 2 == 0 ? 0 : all_bits;
    const std::vector<Word> source = random_words(truth_table_words(renaming.source_variables));
    std::vector<Word> fast(truth_table_words(renaming.target_variables));
    std::vector<Word> slow = fast;
    std::vector<Word> scratch(4 * fast.size());
    kernels().bits.or_link(fast.data(), source.data(), invert, plan_link(renaming, kernels().bits.shape),
                           scratch.data(), table_ahead);
    plain::or_link(slow.data(), source.data(), invert, renaming);
    ASSERT_EQ(fast, slow) << "case " << i;
  }
}

TEST_P(EachKernel, AbsorbsAndListsChanges) {
  for (const Word invert : {Word{0}, all_bits}) {
    const std::vector<Word> before = random_words(128);
    std::vector<Word> table = before;
    std::vector<Word> row = random_words(128);
    std::fill_n(row.begin() + 10, 70, invert);
    std::vector<Column> expected;
    for (std::uint32_t x = 0; x < 64 * 128; ++x) {
      const Column column(x);
      if (test_bit(row.data(), column) == (invert == 0) && test_bit(before.data(), column) != (invert == 0))
        expected.push_back(column);
    }
    EXPECT_EQ(kernels().bits.absorb(table.data(), row.data(), invert, row.size()), expected.size());
    for (std::size_t word = 0; word < row.size(); ++word) EXPECT_EQ(table[word], before[word] ^ row[word]);
    std::vector<Column> listed(expected.size() + slack);
    listed.resize(kernels().bits.list_columns(row.data(), row.size(), listed.data()));
    EXPECT_EQ(listed, expected);
  }
}

TEST_P(EachKernel, TurnsSetsIntoColumns) {
  const Game game = Game::built_in("nine-mens-morris");
  const Index index(game.definition().board);
  const auto some = [&] { return static_cast<Bitboard>(random()) & first_points(max_points); };
  for (int symmetry = 0; symmetry < index.symmetry_count(); ++symmetry) {
    SymmetryTable table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
      for (Bitboard set = 0; set < 256; ++set) table[byte][set] = index.transform(symmetry, set << 8 * byte);
    }
    const Bitboard winner = some() & index.transform(1, some());
    std::vector<Bitboard> sets(200);
    std::vector<Column> expected;
    for (Bitboard& set : sets) {
      set = some() & index.transform(1, some());
      const Bitboard image = index.transform(symmetry, set);
      if ((image & winner) != 0) continue;
      expected.emplace_back(plain::extract_bits(image, ~winner));
      ASSERT_EQ(to_points_around(expected.back(), winner), image);
    }
    std::vector<Column> columns(sets.size() + slack);
    columns.resize(kernels().bits.to_columns(sets, symmetry != 0 ? &table : nullptr, winner, columns.data()));
    ASSERT_EQ(columns, expected);
  }
}

TEST_P(EachKernel, ExtractsAndDepositsEachSize) {
  constexpr std::size_t rows = 5;
  for (int variables = 1; variables <= 14; ++variables) {
    const std::size_t words = truth_table_words(variables);
    const std::vector<Word> tables = random_words(rows * words);
    std::vector<Word> rebuilt(tables.size());
    for (int size = 0; size <= variables; ++size) {
      const std::size_t packed_words = (binomial(variables, size) + 63) / 64;
      std::vector<Word> slow(rows * packed_words);
      // Buffers are reused, so the padding must be cleared, not just left alone.
      std::vector<Word> fast(slow.size(), all_bits);
      kernels().packing.extract(tables.data(), rows, Packing(variables, size), fast.data());
      for (std::size_t row = 0; row < rows; ++row)
        plain::extract(&tables[row * words], variables, size, &slow[row * packed_words]);
      ASSERT_EQ(fast, slow) << size << " of " << variables;
      kernels().packing.deposit(fast.data(), rows, Packing(variables, size), rebuilt.data());
    }
    for (std::uint32_t x = 0; x < 64 * tables.size(); ++x) {
      const bool is_column = x % (64 * words) < bit(variables);
      ASSERT_EQ(test_bit(rebuilt.data(), Column(x)), is_column && test_bit(tables.data(), Column(x)));
    }
  }
}

TEST_P(EachKernel, ReordersRowsOfDepths) {
  for_some_links([&](const Row& row, const Link& link, const Board& board) {
    const Renaming renaming = row.renaming(link);
    const int size = static_cast<int>(random() % 12);
    const Columns shared(board, count(row.free() & row.free_after(link)), size);
    const Columns source(board, renaming.source_variables, size);
    const std::vector<std::uint8_t> from = random_depths(source.count());
    std::vector<std::uint8_t> fast(shared.count() + slack);
    std::vector<std::uint8_t> slow(shared.count());
    Reorderings reorderings(board);
    kernels().narrow.reorder(fast.data(), from.data(), reorderings.of(row, link, shared, source), row_ahead);
    plain::reorder(slow.data(), from.data(), renaming, size);
    fast.resize(slow.size());
    ASSERT_EQ(fast, slow);
  });
}

TEST_P(EachKernel, FollowsRoutes) {
  for (int i = 0; i < 100; ++i) {
    std::vector<Word> source_mask = random_words(9);
    source_mask[2] = 0;
    source_mask[3] &= source_mask[0] & source_mask[1];
    source_mask[5] = all_bits;
    std::vector<Word> target_mask = source_mask;
    std::ranges::shuffle(target_mask, random);
    const auto source = random_depths(576);
    const Extreme keep = i % 2 == 0 ? Extreme::least : Extreme::greatest;
    auto fast = random_depths(576);
    auto slow = fast;
    kernels().narrow.follow(keep, fast.data(), source.data(), plan_route(target_mask, source_mask),
                            row_ahead);
    plain::follow(keep, slow.data(), source.data(), target_mask, source_mask);
    ASSERT_EQ(fast, slow);
  }
}

TEST_P(EachKernel, CopiesRaisesAndComparesDepths) {
  const std::vector<Word> marks = random_words(9);
  const auto is_marked = [&](std::uint32_t place) { return test_bit(marks.data(), Column(place)); };
  const auto from = random_depths(576);
  auto fast = random_depths(576);
  auto slow = fast;
  kernels().narrow.copy(std::vector<MaskWord>{{64, marks[1]}, {320, marks[5]}}, from.data(), fast.data());
  for (std::uint32_t i = 0; i < 576; ++i) slow[i] = is_marked(i) && i / 64 % 4 == 1 ? from[i] : slow[i];
  ASSERT_EQ(fast, slow);

  kernels().narrow.raise(marks, 200, fast.data());
  for (std::uint32_t i = 0; i < 576; ++i) slow[i] += is_marked(i) ? 200 : 0;
  ASSERT_EQ(fast, slow);

  for (const std::uint8_t depth : {slow[0], slow[549], slow[570], not_won<std::uint8_t>}) {
    std::vector<Word> equal(marks.size());
    kernels().narrow.compare(fast.data(), 550, depth, equal.data());
    for (std::uint32_t i = 0; i < 576; ++i)
      ASSERT_EQ(test_bit(equal.data(), Column(i)), i < 550 && slow[i] == depth);
  }
}

TEST_P(EachKernel, PacksAndUnpacksDepths) {
  for (const std::size_t columns : {1, 64, 455}) {
    const auto row = random_depths(columns);
    std::vector<std::uint8_t> won;
    std::copy_if(row.data(), row.data() + columns, std::back_inserter(won),
                 [](std::uint8_t depth) { return depth != 255; });
    std::vector<Word> marks((columns + 63) / 64);
    std::vector<std::uint8_t> packed(columns + slack);
    ASSERT_EQ(kernels().narrow.pack(row.data(), columns, marks.data(), packed.data()), won.size());
    EXPECT_TRUE(std::equal(won.begin(), won.end(), packed.begin()));
    std::vector<std::uint8_t> unpacked(columns + slack);
    EXPECT_EQ(kernels().narrow.unpack(marks, packed.data(), unpacked.data()), won.size());
    EXPECT_TRUE(std::equal(row.data(), row.data() + columns, unpacked.data()));
    kernels().narrow.erase(marks, unpacked.data());
    EXPECT_EQ(std::count(unpacked.data(), unpacked.data() + columns, 255), columns);
  }
}

TEST_P(EachKernel, ListsTheDepthsThatAreDue) {
  for (int i = 0; i < 500; ++i) {
    std::vector<Column> columns(1 + random() % 200);
    std::ranges::generate(columns, [&] { return Column(static_cast<std::uint32_t>(random())); });
    const auto row = random_depths(columns.size());
    const auto due = static_cast<std::uint8_t>(i % 254);
    const auto first_next = static_cast<std::uint8_t>(255 - random() % (255 - due));
    std::uint8_t least = first_next;
    std::vector<Column> expected;
    for (std::size_t place = 0; place < columns.size(); ++place) {
      if (row[place] == due) expected.push_back(columns[place]);
      if (row[place] > due) least = std::min(least, row[place]);
    }
    std::uint8_t next = first_next;
    std::vector<Column> listed(columns.size());
    listed.resize(kernels().narrow.list_due(row.data(), columns, due, next, listed.data()));
    ASSERT_EQ(listed, expected);
    ASSERT_EQ(next, least);
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, EachKernel, testing::ValuesIn(kernel_sets()), EachKernel::name);

}  // namespace
}  // namespace morris
