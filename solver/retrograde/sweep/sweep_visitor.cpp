#include "solver/retrograde/sweep/sweep_visitor.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace morris {
namespace {

constexpr std::size_t most_proposed = 1024;

}  // namespace

SweepState::SweepState(const StepShape& step_shape, const SweepMemory& sweep_memory, Levels* due)
    : shape(step_shape),
      memory(sweep_memory),
      levels(due),
      half(shape.rows.size()),
      generations(1 + (due != nullptr ? due->lag() : 1)),
      shared(generations,
             {std::vector<std::uint8_t>(shape.rows.size()), std::vector<Frontier>(shape.rows.size())}),
      inverses(shape.context.index.symmetry_count()),
      flying(shape.words) {
  const Index& index = shape.context.index;
  for (int symmetry = 0; symmetry < index.symmetry_count(); ++symmetry) {
    for (int byte = 0; byte < 3; ++byte) {
      for (Bitboard set = 0; set < 256; ++set)
        inverses[symmetry][byte][set] = index.transform(index.inverse(symmetry), set << 8 * byte);
    }
  }
  for (const Column column : shape.flights.columns()) set_bit(flying.data(), column);
  for (const int size : shape.follows_captures ? shape.context.beaten_sizes(shape.layer) : Sizes{}) {
    for_each_column(shape.variables, size, [&](Column column) { beaten.push_back(column); });
  }
}

std::size_t list_capacity(int variables, Sizes sizes) {
  // Besides the step's own sizes, a list may hold the beaten columns, what a capture's reverse makes of the
  // largest, and a frontier.
  std::size_t columns = truth_table_words(variables);
  for (int size = 0; size <= std::max(sizes.greatest() + 1, min_pieces); ++size)
    columns += binomial(variables, size);
  return columns;
}

SweepVisitor::SweepVisitor(SweepState& state)
    : state_(state),
      shape_(state.shape),
      kernels_(shape_.context.kernels.bits),
      rules_(shape_),
      few_wins_(std::max<std::size_t>(2, shape_.words / 16)),
      few_losses_(shape_.words / 4),
      lists_changes_(state.levels != nullptr && state.levels->lists_changes()),
      pages_(2 * Arena::footprint(8 * shape_.words) +
             2 * Arena::footprint(4 * list_capacity(shape_.variables, shape_.sizes))),
      proposed_(most_proposed + few_losses_ + slack),
      refuted_(shape_.flights.columns().size()) {
  Arena arena(pages_.bytes());
  changes_ = arena.take<Word>(shape_.words);
  taking_ = arena.take<Word>(shape_.words);
  won_ = arena.take<Column>(list_capacity(shape_.variables, shape_.sizes));
  lost_ = arena.take<Column>(list_capacity(shape_.variables, shape_.sizes));
}

// What a visit reads is seldom in the cache. So the frontiers of all the rows' neighbours are prefetched
// first, and each row's sources a visit early.
void SweepVisitor::visit(const SweepTile& tile, int round) {
  list_frontiers(tile, round);
  const Source* next_changed = changed_.data();
  const auto list_next = [&](std::size_t i) {
    std::swap(sources_, next_sources_);
    next_sources_.clear();
    if (i < tile.rows.size())
      list_sources(tile.rows[i], {std::exchange(next_changed, changed_ends_[i]), changed_ends_[i]});
  };
  list_next(0);
  for (std::size_t i = 0; i < tile.rows.size(); ++i) {
    list_next(i + 1);
    visit(tile.rows[i], round);
  }
}

void SweepVisitor::list_frontiers(const SweepTile& tile, int round) {
  for (std::size_t i = 0; i < tile.links.size(); i += cache_line / sizeof(Link))
    __builtin_prefetch(&tile.links[i]);
  const SweepState::Shared& oldest = state_.shared[(round + 1) % state_.generations];
  const SweepState::Shared& newest = state_.shared[round % state_.generations];
  const std::array has_frontier = {oldest.has_frontier.data(), newest.has_frontier.data()};
  const std::array frontiers = {oldest.frontiers.data(), newest.frontiers.data()};
  const std::uint8_t* const halves = state_.half.data();
  changed_.resize(std::max(changed_.size(), tile.links.size() + 1));
  changed_ends_.clear();
  // There is no telling which neighbours have a frontier, so they are picked out without a branch.
  Source* end = changed_.data();
  for (const SweepRow& row : tile.rows) {
    const int half = halves[row.number];
    for (const Link& link : row.links) {
      const int generation = half & ~halves[link.row];
      *end = {&link, &tile.plans[&link - tile.links.data()], &frontiers[generation][link.row]};
      end += has_frontier[generation][link.row];
    }
    changed_ends_.push_back(end);
  }
  for (const Source& source : std::span(changed_.data(), end)) __builtin_prefetch(source.frontier);
}

void SweepVisitor::list_sources(const SweepRow& row, std::span<const Source> changed) {
  if (changed.empty()) return;
  std::size_t columns = 0;
  for (const Source& source : changed) {
    const Frontier& frontier = *source.frontier;
    for (std::size_t word = 0; word < std::min(frontier.count / 2 + 1, 32U); word += 8)
      __builtin_prefetch(frontier.data + word);
    if (frontier.dense) __builtin_prefetch(source.plan);
    (frontier.dense ? next_sources_.dense : next_sources_.sparse).push_back(source);
    next_sources_.reach_flights |= frontier.reaches_flights;
    columns += frontier.count;
  }
  next_sources_.reach_most_lines = next_sources_.dense.empty() && columns > shape_.words / 8;
  for (std::size_t i = 0; i < row.terms.size(); i += cache_line / sizeof(Term))
    __builtin_prefetch(&row.terms[i]);
}

void SweepVisitor::visit(const SweepRow& row, int round) {
  const std::uint32_t number = row.number;
  Levels* const levels = state_.levels;
  SweepState::Shared& own = state_.shared[round % state_.generations];
  // The flag is tested first, since a needless write would take its line out of the other cores' caches.
  if (own.has_frontier[number] != 0) own.has_frontier[number] = 0;
  const bool due = levels != nullptr && levels->is_due(number, round);
  // A capture that ends the game wins at depth 1.
  const bool ends_games = round == (levels != nullptr ? 1 : 0) && !state_.beaten.empty();
  if (round > 0 && !due && !ends_games && sources_.dense.empty() && sources_.sparse.empty()) return;

  bool reaches_flights = round == 0 || ends_games || sources_.reach_flights;
  rules_.go_to(number);
  wins_ = state_.memory.wins.row(number);
  open_ = state_.memory.open.row(number);
  won_count_ = lost_count_ = 0;
  lost_dense_ = false;
  if (!sources_.dense.empty()) pull_dense();
  if (ends_games) propose_last_captures(row.links);
  pull_sparse();
  if (lists_changes_) levels->note_wins(number, round, {won_, won_count_});
  if (const std::size_t found = due ? levels->list_due_wins(number, round, lost_) : 0; found > 0) {
    win({lost_, found});
    reaches_flights = true;
  }

  const std::span opened(lost_, due ? levels->list_openings(number, round, lost_) : 0);
  for (const Column column : opened) set_bit(open_, column);
  const bool opens_flights = !opened.empty() && opened.front().count() <= shape_.flights.most_pieces();
  // The empty column does not fly, but a capture leads there from those that may.
  const bool opens_empty = !opened.empty() && opened.front().empty();

  // A win has about this many columns before it to look at.
  constexpr std::size_t candidates_per_win = 8;
  if (round == 0 || won_count_ + opened.size() / candidates_per_win > few_wins_) {
    find_losses_dense(row.terms);
  } else {
    find_losses_sparse(row.terms, opened);
  }
  reaches_flights =
      (opens_flights || (reaches_flights && (round == 0 || won_count_ > 0))) && find_flying_losses();
  if (lists_changes_) {
    lost_count_ = levels->settle(number, round, lost_, lost_count_);
    const int most = shape_.flights.most_pieces();
    reaches_flights = std::any_of(lost_, lost_ + (due ? lost_count_ : 0),
                                  [&](Column column) { return column.count() <= most; }) ||
                      reaches_flights;
  }
  if (lost_count_ == 0) return;
  const Frontier& frontier = own.frontiers[number] =
      make_frontier(reaches_flights || opens_empty || round == 0, round);
  own.has_frontier[number] = 1;
  if (levels != nullptr)
    levels->note_losses(number, round, {lost_, lost_count_}, frontier.dense ? changes_ : nullptr);
}

void SweepVisitor::propose_last_captures(std::span<const Link> links) {
  for (const Link& link : taking_links(links)) {
    for (const Column column : state_.beaten) {
      if (!column.meets(rules_.row().arrival(link))) propose_closing(column, link);
    }
  }
}

void SweepVisitor::pull_dense() {
  std::fill_n(changes_, shape_.words, 0);
  for (std::size_t i = 0; i < sources_.dense.size(); ++i) {
    const auto& [link, plan, frontier] = sources_.dense[i];
    const Source* next = i + 1 < sources_.dense.size() ? &sources_.dense[i + 1] : nullptr;
    if (next != nullptr) rules_.fetch(next->frontier->data, shape_.words, next->plan->source_zeros);
    if (next == nullptr) rules_.fetch(wins_, shape_.words);
    if (link->takes == 0) {
      rules_.or_link(changes_, frontier->data, 0, *plan);
      continue;
    }
    if (i == 0 || !sources_.dense[i - 1].link->closes_like(*link)) std::fill_n(taking_, shape_.words, 0);
    rules_.or_link(taking_, frontier->data, 0, *plan);
    if (next != nullptr && next->link->closes_like(*link)) continue;
    if (shape_.follows_captures) rules_.add_takes(changes_, taking_, *link);
    rules_.add_idle_mills(changes_, taking_, *link);
  }

  won_count_ = kernels_.absorb(wins_, changes_, 0, shape_.words);
  if (won_count_ > 0 && (won_count_ <= few_wins_ || lists_changes_))
    kernels_.list_columns(changes_, shape_.words, won_);
}

// The wins are seldom in the cache, so they are all prefetched before any is used.
void SweepVisitor::pull_sparse() {
  for (std::size_t word = 0; sources_.reach_most_lines && word < shape_.words; word += 8)
    __builtin_prefetch(wins_ + word, 1);
  for (const auto& [link, plan, frontier] : sources_.sparse) {
    const std::span sets(reinterpret_cast<const Bitboard*>(frontier->data), frontier->count);
    const SymmetryTable* back = link->symmetry != 0 ? &state_.inverses[link->symmetry] : nullptr;
    if (link->takes == 0) {
      propose(kernels_.to_columns(sets, back, rules_.row().winner(), &proposed_[proposed_count_]));
    } else {
      for (const Column column :
           std::span(lost_, kernels_.to_columns(sets, back, rules_.row().winner(), lost_)))
        propose_closing(column, *link);
    }
  }
  win({proposed_.data(), std::exchange(proposed_count_, 0)});
}

/// Takes so many columns that have been written after those of `proposed_`, and leaves room for another list.
void SweepVisitor::propose(std::size_t count) {
  for (const Column column : std::span(proposed_).subspan(proposed_count_, count))
    __builtin_prefetch(wins_ + column.bits() / 64, 1);
  proposed_count_ += count;
  if (proposed_count_ >= most_proposed) win({proposed_.data(), std::exchange(proposed_count_, 0)});
}

void SweepVisitor::win(std::span<Column> columns) {
  // Most columns are won already. Sifting those out first keeps the loads from waiting for the stores.
  Word* const wins = wins_;
  std::size_t fresh = 0;
  for (const Column column : columns) {
    columns[fresh] = column;
    fresh += test_bit(wins, column) ? 0 : 1;
  }
  Column* end = won_ + won_count_;
  for (const Column column : columns.first(fresh)) {
    *end = column;
    end += test_bit(wins, column) ? 0 : 1;
    set_bit(wins, column);
  }
  won_count_ = end - won_;
}

std::size_t SweepVisitor::list_before_taking(Column column, Column vacant, Column* before) {
  return column.count() < shape_.sizes.greatest() ? rules_.row().list_before_taking(column, vacant, before)
                                                  : 0;
}

/// Proposes each column that the link's captures turn into `column`.
void SweepVisitor::propose_closing(Column column, const Link& link) {
  const Row& row = rules_.row();
  if (shape_.context.game.rules.all_in_mills == AllInMills::no_capture && row.is_safe(column)) {
    proposed_[proposed_count_] = column;
    propose(1);
  }
  if (!shape_.follows_captures) return;

  const Column vacant = row.variable(link.to);
  const auto propose_before = [&](Column after) {
    propose(list_before_taking(after, vacant, &proposed_[proposed_count_]));
  };
  if (link.takes == 1 || row.is_safe(column)) propose_before(column);
  if (link.takes == 1) return;
  std::array<Column, max_points> halfway{};
  for (const Column after : std::span(halfway.data(), list_before_taking(column, vacant, halfway.data())))
    propose_before(after);
}

void SweepVisitor::find_losses_dense(std::span<const Term> terms) {
  rules_.fetch(open_, shape_.words);
  std::ranges::copy(state_.flying, changes_);
  rules_.apply(changes_, wins_, all_bits, terms);
  lost_count_ = kernels_.absorb(open_, changes_, all_bits, shape_.words);
  lost_dense_ = !lists_changes_ && lost_count_ > few_losses_;
  if (!lost_dense_ && lost_count_ > 0) kernels_.list_columns(changes_, shape_.words, lost_);
}

void SweepVisitor::find_losses_sparse(std::span<const Term> terms, std::span<const Column> opened) {
  if (won_count_ == 0 && opened.empty()) return;
  const auto refuted = predecessors_.find({won_, won_count_}, opened, terms, wins_, shape_.variables);
  for (const Column column : refuted) __builtin_prefetch(open_ + column.bits() / 64, 1);
  for (const Column column : refuted) {
    if (!test_bit(state_.flying.data(), column) && test_bit(open_, column)) lose(column);
  }
}

bool SweepVisitor::find_flying_losses() {
  if (std::ranges::none_of(shape_.flights.columns(), [&](Column column) { return test_bit(open_, column); }))
    return false;
  const std::size_t before = lost_count_;
  const std::size_t refuted =
      shape_.flights.list_refuted(wins_, rules_.row().taking_mills(), exits_, refuted_.data());
  for (const Column column :
       rules_.row().is_over() ? shape_.flights.columns() : std::span(refuted_.data(), refuted)) {
    if (test_bit(open_, column)) lose(column);
  }
  return lost_count_ > before;
}

void SweepVisitor::lose(Column column) {
  clear_bit(open_, column);
  if (lost_dense_) set_bit(changes_, column);
  lost_[lost_count_++] = column;
}

Frontier SweepVisitor::make_frontier(bool reaches_flights, int round) {
  const auto take_space = [&] {
    return std::span(
        state_.memory.frontiers[round % state_.generations] + state_.frontier_rows++ * shape_.words,
        shape_.words);
  };
  Frontier frontier{nullptr, static_cast<std::uint32_t>(lost_count_), lost_count_ > few_losses_,
                    reaches_flights};
  const std::span lost(lost_, lost_count_);
  if (!frontier.dense) {
    const std::size_t words = (lost.size_bytes() + 7) / 8;
    if (std::exchange(list_round_, round) != round || words > list_space_.size()) list_space_ = take_space();
    std::ranges::transform(
        lost, reinterpret_cast<Bitboard*>(list_space_.data()),
        [winner = rules_.row().winner()](Column column) { return to_points_around(column, winner); });
    frontier.data = std::exchange(list_space_, list_space_.subspan(words)).data();
    return frontier;
  }
  if (!lost_dense_) {
    std::fill_n(changes_, shape_.words, 0);
    for (const Column column : lost) set_bit(changes_, column);
  }
  frontier.data = static_cast<Word*>(std::memcpy(take_space().data(), changes_, 8 * shape_.words));
  return frontier;
}

}  // namespace morris
