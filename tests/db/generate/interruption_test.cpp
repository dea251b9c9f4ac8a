// A kill leaves a folder as it was after some rename. So each of those states is looked at as it passes.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>

#include "morris/notation.hpp"
#include "morris/verify.hpp"
#include "tests/db/system_calls.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/games.hpp"

namespace morris::test {
namespace {

namespace fs = std::filesystem;

enum class Operation : std::uint8_t { values, moving, all, packed_values, packed, pack_values, pack, repair };

constexpr std::array writers = {Operation::values,        Operation::moving, Operation::all,
                                Operation::packed_values, Operation::packed, Operation::pack_values,
                                Operation::pack};

class Interruption : public testing::TestWithParam<const char*> {
 protected:
  using Answers = std::vector<std::optional<Answer>>;

  Interruption() {
    skips_syncs = true;
    solve(whole_);
    // The positions to ask about are the longest win, the longest loss and a draw of each subspace.
    for (const Subspace& subspace : game_.subspaces()) {
      std::map<Outcome, std::pair<int, Position>> longest;
      for (const auto& [position, value] : values_in(whole_, {subspace})) {
        const std::pair candidate(value.plies.value_or(0), position);
        auto& kept = longest.try_emplace(value.outcome, candidate).first->second;
        kept = std::max(kept, candidate);
      }
      for (const auto& [outcome, found] : longest) positions_.push_back(found.second);
    }
  }

  ~Interruption() override {
    skips_syncs = false;
    after_rename = nullptr;
  }

  [[nodiscard]] Database open(const fs::path& directory) const { return Database(game_, directory, 1 << 16); }

  void damage_files(const fs::path& directory) const {
    const Folder folder(game_, directory);
    const std::vector<FileId> files = folder.list();
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (i % 11 == 7) fs::remove(folder.path_of(files[i]));
      if (i % 11 == 2 || i % 11 == 3) damage(folder.path_of(files[i]));
    }
  }

  void run(Operation operation, const fs::path& directory) const {
    const Database database = open(directory);
    switch (operation) {
      case Operation::values: solve(database, {.depths = Depths::none}, one_thread_); break;
      case Operation::moving: solve(database, {.depths = Depths::moving}, one_thread_); break;
      case Operation::all: solve(database, {}, one_thread_); break;
      case Operation::packed_values:
        solve(database, {.depths = Depths::none, .packed = true}, one_thread_);
        break;
      case Operation::packed: solve(database, {.packed = true}, one_thread_); break;
      case Operation::pack_values: pack(whole_, database, {.depths = Depths::none}, one_thread_); break;
      case Operation::pack: pack(whole_, database, {}, one_thread_); break;
      case Operation::repair: solve(database, {.repair = true}, one_thread_); break;
    }
  }

  /// Each answer that is given must be right.
  [[nodiscard]] Answers answers_in(const fs::path& directory) const {
    const Database database = open(directory);
    Answers answers;
    for (const Position& position : positions_) {
      try {
        expect_right(position, *answers.emplace_back(database.query(position)));
      } catch (const Error&) {
        answers.emplace_back();
      }
    }
    return answers;
  }

  void expect_right(const Position& position, const Answer& answer) const {
    const Value right = whole_.probe(position);
    EXPECT_EQ(answer.value, (Value{right.outcome, answer.value.plies ? right.plies : std::nullopt}));
    if (answer.moves.empty()) return;
    const auto& [move, value, tried] = answer.moves.front();
    EXPECT_EQ(value.outcome, right.outcome);
    const bool slides = move.from != no_point && move.take == no_point;
    if (right.outcome == Outcome::win && answer.progress && slides) {
      EXPECT_LT(whole_.probe(game_.play(position, move)).plies, right.plies) << to_text(game_, position);
    }
  }

  void expect_no_answer_lost(Operation operation, const fs::path& directory) {
    if (operation == Operation::repair) damage_files(directory);
    Answers before = answers_in(directory);
    after_rename = [&] {
      const Answers now = answers_in(directory);
      for (std::size_t i = 0; i < now.size() && !HasFailure(); ++i) {
        EXPECT_TRUE(!before[i] || (now[i] && (now[i]->value.plies || !before[i]->value.plies)))
            << to_text(game_, positions_[i]) << ", by operation " << static_cast<int>(operation);
      }
      before = now;
      ++states_seen_;
    };
    run(operation, directory);
    after_rename = nullptr;
  }

  /// A copy of the folder after each `stride`-th rename, and at the end.
  std::deque<Scratch> states_during(Operation operation, const fs::path& directory, int stride) const {
    std::deque<Scratch> states;
    const auto keep = [&] {
      const Folder from(game_, directory);
      const Folder to(game_, states.emplace_back().path());
      fs::create_directories(to.path());
      for (const FileId& file : from.list()) fs::copy(from.path_of(file), to.path_of(file));
    };
    int renames = 0;
    after_rename = [&] {
      if (++renames % stride == 0) keep();
    };
    run(operation, directory);
    after_rename = nullptr;
    keep();
    return states;
  }

  /// Asks, runs the remedy if there is one, and asks again.
  void expect_one_remedy_enough(const fs::path& state, const Position& position) {
    const Scratch copy;
    copy_database(state, copy.path());
    const Database database = open(copy.path());
    try {
      static_cast<void>(database.query(position));
    } catch (const Error& error) {
      const std::optional<Remedy> remedy = remedy_for(database, error, {position});
      ASSERT_TRUE(remedy) << error.what();
      solve(database, remedy->options, one_thread_);
      expect_right(position, database.query(position));
      ++states_seen_;
    }
    if (const std::optional<Remedy> remedy = verify(database, {.sample = 1}, one_thread_).remedy)
      solve(database, remedy->options, one_thread_);
    EXPECT_THAT(verify(database, {.sample = 1}, one_thread_).problems, testing::IsEmpty());
  }

  Game game_ =
      std::string_view(GetParam()).starts_with('"') ? grid_game(GetParam()) : Game::built_in(GetParam());
  Scratch source_;
  Database whole_ = open(source_.path());
  Job one_thread_{.threads = 1};
  std::vector<Position> positions_;
  int states_seen_ = 0;
};

TEST_P(Interruption, OfAnyOperationAfterAnyOtherLosesNoAnswer) {
  for (const Operation first : writers) {
    SCOPED_TRACE(fmt::format("after operation {}", static_cast<int>(first)));
    const Scratch start;
    for (const Scratch& state :
         states_during(first, start.path(), 2 * static_cast<int>(game_.subspaces().size()) - 3)) {
      for (int second = 0; second <= static_cast<int>(Operation::repair) && !HasFailure(); ++second) {
        const Scratch copy;
        copy_database(state.path(), copy.path());
        expect_no_answer_lost(static_cast<Operation>(second), copy.path());
      }
    }
    const Scratch empty;
    expect_no_answer_lost(first, empty.path());
  }
  EXPECT_GT(states_seen_, 1000);
}

TEST_P(Interruption, AtAnyRenameIsMendedByOneRemedy) {
  for (const Operation operation : {Operation::all, Operation::packed, Operation::pack, Operation::repair}) {
    SCOPED_TRACE(fmt::format("operation {}", static_cast<int>(operation)));
    const Scratch start;
    if (operation == Operation::repair) {
      run(Operation::pack, start.path());
      damage_files(start.path());
    }
    for (const Scratch& state : states_during(operation, start.path(), 1))
      expect_one_remedy_enough(state.path(), game_.start());
  }
  EXPECT_GT(states_seen_, 50);
}

INSTANTIATE_TEST_SUITE_P(Rows, Interruption, testing::Values("three-mens-morris"));
INSTANTIATE_TEST_SUITE_P(SlowCaptures, Interruption, testing::Values(R"("pieces": 4)"));

}  // namespace
}  // namespace morris::test
