// Each kernel of each instruction set, and its plain version, on one row of seven pieces against seven. The
// moves are the row's own. Its contents are random, and stay in the processor's cache.
#include <random>

#include "bench/cases/cases.hpp"
#include "morris/game.hpp"
#include "solver/retrograde/rows/reorderings.hpp"
#include "solver/retrograde/rows/routes.hpp"
#include "tests/reference/plain_kernels.hpp"

namespace morris::bench {
namespace {

/// Each case times one call. Where `kernels` is a pointer, null stands for the plain version.
class KernelCases {
 public:
  KernelCases() {
    row_.go_to(index_.rows(pieces)[index_.row_count(pieces) / 2]);
    const std::span<const Link> slides = row_.slides(0);
    links_.assign(slides.begin(), slides.end());
  }

  void apply_terms(State& state, const Kernels* kernels) {
    const std::span<const Term> terms = row_.loser_slides(0);
    if (!kernels)
      return repeat(state,
                    [&] { plain::apply_terms(target_.data(), source_.data(), all_bits, variables, terms); });
    repeat(state, [&] {
      kernels->bits.apply_terms(target_.data(), source_.data(), all_bits, variables, terms, table_ahead_);
    });
  }

  void or_link(State& state, const Kernels* kernels) {
    std::vector<Renaming> renamings(links_.size());
    std::ranges::transform(links_, renamings.begin(), [&](const Link& link) { return row_.renaming(link); });
    if (!kernels) {
      return time_each(state, renamings, [&](const Renaming& renaming) {
        plain::or_link(target_.data(), source_.data(), 0, renaming);
      });
    }
    std::vector<LinkPlan> plans(links_.size());
    std::ranges::transform(renamings, plans.begin(), [&](const Renaming& renaming) {
      return plan_link(renaming, kernels->bits.shape);
    });
    std::vector<Word> scratch(2 * words);
    time_each(state, plans, [&](const LinkPlan& plan) {
      kernels->bits.or_link(target_.data(), source_.data(), 0, plan, scratch.data(), table_ahead_);
    });
  }

  /// Includes copying both rows, which the kernel uses up.
  void absorb(State& state, const Kernels& kernels) {
    std::vector<Word> row;
    repeat(state, [&] {
      target_ = source_;
      row = sparse_;
      DoNotOptimize(kernels.bits.absorb(target_.data(), row.data(), 0, words));
    });
  }

  void list_columns(State& state, const Kernels& kernels) {
    repeat(state, [&] { DoNotOptimize(kernels.bits.list_columns(sparse_.data(), words, listed_.data())); });
  }

  void to_columns(State& state, const Kernels& kernels) {
    std::vector<Bitboard> sets;
    for (const Column column : sparse_columns()) sets.push_back(to_points(column, row_.free()));
    const std::size_t size = sets.size();
    sets.resize(size + slack);
    const Link& link = links_.front();
    SymmetryTable symmetry{};
    for (std::size_t byte = 0; byte < symmetry.size(); ++byte) {
      for (Bitboard set = 0; set < 256; ++set)
        symmetry[byte][set] = index_.transform(link.symmetry, set << 8 * byte);
    }
    const Bitboard winner = index_.rows(pieces)[link.row];
    repeat(state, [&] {
      DoNotOptimize(kernels.bits.to_columns({sets.data(), size}, &symmetry, winner, listed_.data()));
    });
  }

  void extract(State& state, const Kernels* kernels) {
    if (!kernels)
      return repeat(state, [&] { plain::extract(source_.data(), variables, pieces, target_.data()); });
    repeat(state, [&] { kernels->packing.extract(source_.data(), 1, packing_, target_.data()); });
  }

  void deposit(State& state, const Kernels& kernels) {
    repeat(state, [&] { kernels.packing.deposit(source_.data(), 1, packing_, target_.data()); });
  }

  /// The loser's slide from one point to another.
  void follow(State& state, const Kernels* kernels) {
    const std::vector<Word> before = columns_.mask(Column::of(3), Column::of(9));
    const std::vector<Word> later = columns_.mask(Column::of(9), Column::of(3));
    if (!kernels)
      return repeat(state,
                    [&] { plain::follow(Extreme::greatest, out_.data(), depths_.data(), before, later); });
    const Route route = plan_route(before, later);
    repeat(state, [&] {
      kernels->narrow.follow(Extreme::greatest, out_.data(), depths_.data(), route, row_ahead_);
    });
  }

  /// The columns of a mill on the middle ring.
  void copy(State& state, const Kernels& kernels) {
    Routes routes;
    const std::span<const MaskWord> mask = routes.holding(columns_, Column::below(3));
    repeat(state, [&] { kernels.narrow.copy(mask, depths_.data(), out_.data()); });
  }

  void compare(State& state, const Kernels& kernels) {
    repeat(state, [&] { kernels.narrow.compare(depths_.data(), columns_.count(), 10, target_.data()); });
  }

  void raise(State& state, const Kernels& kernels) {
    const std::span<const Word> marks(source_.data(), columns_.words());
    repeat(state, [&] { kernels.narrow.raise(marks, 1, out_.data()); });
  }

  void reorder(State& state, const Kernels* kernels) {
    const Link link = std::ranges::max(links_, {}, [](const Link& some) { return some.symmetry; });
    const Renaming renaming = row_.renaming(link);
    if (!kernels)
      return repeat(state, [&] { plain::reorder(out_.data(), depths_.data(), renaming, pieces); });
    const Columns shared(board_, variables - 1, pieces);
    Reorderings reorderings(board_);
    const Reordering order = reorderings.of(row_, link, shared, columns_);
    repeat(state, [&] { kernels->narrow.reorder(out_.data(), depths_.data(), order, row_ahead_); });
  }

  void pack(State& state, const Kernels& kernels) {
    repeat(state, [&] {
      DoNotOptimize(kernels.narrow.pack(depths_.data(), columns_.count(), target_.data(), out_.data()));
    });
  }

  void unpack(State& state, const Kernels& kernels) {
    const std::span<const Word> marks(source_.data(), columns_.words());
    repeat(state, [&] { DoNotOptimize(kernels.narrow.unpack(marks, depths_.data(), out_.data())); });
  }

  void erase(State& state, const Kernels& kernels) {
    const std::span<const Word> marks(source_.data(), columns_.words());
    repeat(state, [&] { kernels.narrow.erase(marks, out_.data()); });
  }

  void list_due(State& state, const Kernels& kernels) {
    const std::vector<Column> columns(columns_.count());
    repeat(state, [&] {
      std::uint8_t next = not_won<std::uint8_t>;
      DoNotOptimize(kernels.narrow.list_due(depths_.data(), columns, 10, next, listed_.data()));
    });
  }

 private:
  static constexpr int pieces = 7;
  static constexpr int variables = max_points - pieces;
  static constexpr std::size_t words = truth_table_words(variables);

  template <class Call>
  static void repeat(State& state, Call&& call) {
    for ([[maybe_unused]] auto iteration : state) {
      call();
      benchmark::ClobberMemory();
    }
  }

  /// One bit in `1 << rarity` is set.
  std::vector<Word> random_row(int rarity) {
    std::vector<Word> row(words, all_bits);
    for (Word& word : row) {
      for (int i = 0; i < rarity; ++i) word &= random_();
    }
    return row;
  }

  std::vector<std::uint8_t> random_depths() {
    std::vector<std::uint8_t> row(columns_.count() + slack);
    for (std::uint8_t& depth : row) depth = random_() % 2 == 0 ? not_won<std::uint8_t> : random_() % 100;
    return row;
  }

  [[nodiscard]] std::vector<Column> sparse_columns() const {
    std::vector<Column> columns;
    for (std::uint32_t x = 0; x < bit(variables); ++x) {
      if (test_bit(sparse_.data(), Column(x))) columns.emplace_back(x);
    }
    return columns;
  }

  Game game_ = Game::built_in("nine-mens-morris");
  const Board& board_ = game_.definition().board;
  Index index_{board_};
  Row row_{game_.definition(), index_};
  std::vector<Link> links_;
  Columns columns_{board_, variables, pieces};
  Packing packing_{variables, pieces};
  TablePrefetcher table_ahead_;
  RowPrefetcher row_ahead_;
  std::mt19937_64 random_{1};
  std::vector<Word> source_ = random_row(1);
  std::vector<Word> target_ = random_row(1);
  /// As the changes of one round are.
  std::vector<Word> sparse_ = random_row(7);
  std::vector<Column> listed_ = std::vector<Column>(bit(variables) + slack);
  std::vector<std::uint8_t> depths_ = random_depths();
  std::vector<std::uint8_t> out_ = random_depths();
};

std::vector<const Kernels*> available_kernels() {
  std::vector<const Kernels*> available;
  for (const KernelSet& set : kernel_sets()) {
    if (set.kernels != nullptr) available.push_back(set.kernels);
  }
  return available;
}

void add_kernel(const std::string& name, void (KernelCases::*time)(State&, const Kernels&)) {
  for (const Kernels* kernels : available_kernels()) {
    add_case("kernel/" + name + "/" + std::string(kernels->name),
             [=](State& state) { (KernelCases().*time)(state, *kernels); });
  }
}

void add_kernel(const std::string& name, void (KernelCases::*time)(State&, const Kernels*)) {
  std::vector<const Kernels*> versions = available_kernels();
  versions.push_back(nullptr);
  for (const Kernels* kernels : versions) {
    add_case("kernel/" + name + "/" + std::string(kernels ? kernels->name : "plain"),
             [=](State& state) { (KernelCases().*time)(state, kernels); });
  }
}

}  // namespace

void add_kernel_cases() {
  add_kernel("apply_terms", &KernelCases::apply_terms);
  add_kernel("or_link", &KernelCases::or_link);
  add_kernel("absorb", &KernelCases::absorb);
  add_kernel("list_columns", &KernelCases::list_columns);
  add_kernel("to_columns", &KernelCases::to_columns);
  add_kernel("extract", &KernelCases::extract);
  add_kernel("deposit", &KernelCases::deposit);
  add_kernel("follow", &KernelCases::follow);
  add_kernel("copy", &KernelCases::copy);
  add_kernel("compare", &KernelCases::compare);
  add_kernel("raise", &KernelCases::raise);
  add_kernel("reorder", &KernelCases::reorder);
  add_kernel("pack", &KernelCases::pack);
  add_kernel("unpack", &KernelCases::unpack);
  add_kernel("erase", &KernelCases::erase);
  add_kernel("list_due", &KernelCases::list_due);
}

}  // namespace morris::bench
