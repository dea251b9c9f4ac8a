// Making, checking and counting the tables.
#include "bindings/python/native/glue.hpp"
#include "morris/stats.hpp"
#include "morris/text.hpp"
#include "morris/verify.hpp"

namespace morris::python {
namespace {

py::tuple solve_tables(const SharedDatabase& database, const py::dict& given, int threads,
                       const py::object& progress) {
  SolveOptions options{.depths = static_cast<Depths>(given["depths"].cast<int>()),
                       .up_to = given["up_to"].cast<std::optional<int>>(),
                       .positions = given["positions"].cast<std::vector<Position>>(),
                       .packed = given["packed"].cast<bool>(),
                       .repair = given["repair"].cast<bool>(),
                       .memory = given["memory"].cast<std::optional<std::uint64_t>>(),
                       .dry_run = given["dry_run"].cast<bool>(),
                       .ranks = given["ranks"].cast<bool>(),
                       .hands = given["hands"].cast<bool>()};
  for (const std::string& subspace : given["rebuild"].cast<std::vector<std::string>>())
    options.rebuild.push_back(parse_subspace(database->game(), subspace));
  return tuple_of(run_on_tables(database, no_positions, threads, progress,
                                [&](const Job& job) { return solve(*database, options, job); }));
}

void pack_tables(const SharedDatabase& source, const Database& target, std::optional<int> depths,
                 std::optional<int> up_to, std::optional<bool> ranks, bool for_play, int threads,
                 const py::object& progress) {
  const PackOptions options{depths ? std::optional(static_cast<Depths>(*depths)) : std::nullopt, up_to, ranks,
                            for_play};
  run_job(threads, progress, [&](const Job& job) {
    with_remedy(source, no_positions, [&] { pack(*source, target, options, job); });
  });
}

py::tuple verify_tables(const SharedDatabase& database, bool full, std::optional<int> up_to, int threads,
                        const py::object& progress) {
  const VerifyReport report = run_on_tables(database, no_positions, threads, progress, [&](const Job& job) {
    return verify(*database, {.full = full, .up_to = up_to}, job);
  });
  py::list problems;
  for (const Problem& problem : report.problems)
    problems.append(py::make_tuple(static_cast<int>(problem.kind), py::bytes(problem.file.native()),
                                   text_of(problem.detail)));
  return py::make_tuple(static_cast<int>(report.verdict),
                        report.start ? py::cast(code_of(*report.start)) : py::none(), report.entries_checked,
                        problems);
}

std::optional<py::dict> counts_by_plies(const Results& results) {
  if (!results.has_depths) return std::nullopt;
  py::dict counts;
  for (const auto& [plies, positions] : results.histogram) counts[py::int_(plies)] = positions;
  return counts;
}

py::tuple summary_tuple(const Summary& summary) {
  py::dict ranks;
  for (const auto& [rank, positions] : summary.ranks.value_or(std::vector<RankCount>()))
    ranks[py::int_(rank.number)] = positions;
  return py::make_tuple(tuple_of(summary.subspace), summary.positions, summary.wins.count,
                        summary.losses.count, summary.draws(), counts_by_plies(summary.wins),
                        counts_by_plies(summary.losses), summary.ranks ? py::object(ranks) : py::none());
}

py::list statistics(const SharedDatabase& database, const std::optional<std::string>& subspace,
                    std::optional<int> up_to) {
  py::list summaries;
  with_remedy(database, no_positions, [&] {
    for (const Subspace& one : chosen_subspaces(*database, subspace, up_to))
      summaries.append(summary_tuple(summarize(*database, one)));
  });
  return summaries;
}

}  // namespace

std::vector<Subspace> chosen_subspaces(const Database& database, const std::optional<std::string>& subspace,
                                       std::optional<int> up_to) {
  if (subspace && up_to) throw InputError("give either subspace or up_to");
  return subspace ? std::vector{parse_subspace(database.game(), *subspace)}
                  : solved_subspaces(database, up_to);
}

py::tuple tuple_of(const SolveCost& cost) {
  return py::make_tuple(cost.files, cost.seconds, cost.memory, cost.disk_peak, describe(cost));
}

void bind_tables(DatabaseClass& database_class) {
  database_class.def("solve", &solve_tables)
      .def("pack", &pack_tables)
      .def("verify", &verify_tables)
      .def("stats", &statistics);
}

}  // namespace morris::python
