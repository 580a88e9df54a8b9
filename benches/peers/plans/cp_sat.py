"""The cases of the bench `plans` for OR-Tools' CP-SAT, on one thread, in Booleans as its docs advise.

`cp_sat.py FUNCTION` reads a JSON list of arguments. It prints the answer, or None if the time ran
out, and the seconds spent in the solver. So making the model, which is slow in Python, is not counted.
"""

import itertools
import json
import sys
from collections.abc import Callable

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import INFEASIBLE, OPTIMAL, CpModel, CpSolver, IntVar

Grid = list[list[int]]
LIMIT = 10
spent = 0.0
# Without presolve and the linear program, a small question is answered far sooner.
is_bare = False


def solve(model: CpModel, callback: cp_model.CpSolverSolutionCallback | None = None) -> tuple[CpSolver, object]:
    global spent
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = max(0.0, LIMIT - spent)
    if is_bare:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.linearization_level = 0
        solver.parameters.symmetry_level = 0
    status = solver.solve(model, callback)
    spent += solver.wall_time
    return solver, status


def proved(model: CpModel) -> int | None:
    solver, status = solve(model)
    return round(solver.objective_value) if status == OPTIMAL else None


def clash(model: CpModel, assumed: list[IntVar]) -> list[IntVar] | None:
    """The assumptions that clash, of which none can be dropped. It is empty if there is a solution."""

    def core(literals: list[IntVar]) -> list[IntVar]:
        model.clear_assumptions()
        model.add_assumptions(literals)
        solver, status = solve(model)
        if status not in (INFEASIBLE, OPTIMAL):
            raise TimeoutError
        needed = set(solver.sufficient_assumptions_for_infeasibility())
        return [literal for literal in literals if status == INFEASIBLE and literal.index in needed]

    try:
        kept = core(assumed)
        for dropped in list(kept):
            others = [literal for literal in kept if literal is not dropped]
            if 0 < len(others) < len(kept):
                kept = core(others) or kept
        return kept
    except TimeoutError:
        return None


def ward(model: CpModel, switch: Callable[[str], list[IntVar]]) -> list[list[list[IntVar]]]:
    """The rules of roster.rs, each under the `switch` of its name."""
    works = [[[model.new_bool_var("") for _ in range(4)] for _ in range(28)] for _ in range(20)]
    for day in range(28):
        for shift, needed in enumerate([4, 3, 2] if day % 7 > 4 else [5, 4, 3], 1):
            model.add(sum(month[day][shift] for month in works) == needed).only_enforce_if(switch(f"cover {day}"))
    for nurse, month in enumerate(works):
        off = [day[0] for day in month]
        weekends = [model.new_bool_var("") for _ in range(4)]
        clauses = [("a free weekend", weekends)]
        for week, free in enumerate(weekends):
            model.add_bool_and(off[7 * week + 5 : 7 * week + 7]).only_enforce_if(free)
        for day in range(28):
            model.add_exactly_one(month[day])
            if day >= 1:
                clauses += [("rest", [~month[day - 1][a], ~month[day][b]]) for a, b in [(2, 1), (3, 1), (3, 2)]]
            if day >= 2:
                clauses.append(("no lone shift", [~off[day - 2], off[day - 1], ~off[day]]))
            if day >= 3:
                clauses.append(("three nights", [~shifts[3] for shifts in month[day - 3 : day + 1]]))
            if day >= 5:
                clauses.append(("five days", off[day - 5 : day + 1]))
        for name, clause in clauses:
            model.add_bool_or(clause).only_enforce_if(switch(f"{name} {nurse}"))
        model.add_linear_constraint(28 - sum(off), 12, 17).only_enforce_if(switch(f"load {nurse}"))
    return works


def mend(plan: Grid, sick: list[int], days: list[int]) -> int | None:
    model = CpModel()
    works = ward(model, lambda _: [])
    model.add_bool_and([works[nurse][day][0] for nurse in sick for day in days])
    cells = list(zip(itertools.chain(*works), itertools.chain(*plan)))
    for shifts, old in cells:
        for shift, literal in enumerate(shifts):
            model.add_hint(literal, shift == old)
    model.minimize(sum(1 - shifts[old] for shifts, old in cells))
    return proved(model)


def explain(day: int) -> int | None:
    model = CpModel()
    switches: dict[str, IntVar] = {}

    def switch(name: str) -> list[IntVar]:
        if name not in switches:
            switches[name] = model.new_bool_var(name)
        return [switches[name]]

    for nurse, month in enumerate(ward(model, switch)[:9]):
        model.add_bool_and([month[day][0]]).only_enforce_if(switch(f"leave {nurse}"))
    names = clash(model, list(switches.values()))
    return None if names is None else len(names)


def resolve(needs: list[list[Grid]], questions: list[Grid]) -> int | None:
    model = CpModel()
    has = [[model.new_bool_var("") for _ in range(11)] for _ in needs]
    for versions, ranges_by_version in zip(has, needs):
        model.add_exactly_one(versions)
        for installed, ranges in zip(versions[1:], ranges_by_version):
            for package, first, last in ranges:
                model.add_bool_or(has[package][first : last + 1]).only_enforce_if(installed)
    clashes = 0
    for question in questions:
        asked, assumed = model.clone(), []
        for package, first, last in question:
            assumed.append(asked.new_bool_var(""))
            allowed = [asked.get_bool_var_from_proto_index(it.index) for it in has[package][first : last + 1]]
            asked.add_bool_or(allowed).only_enforce_if(assumed[-1])
        names = clash(asked, assumed)
        if names is None:
            return None
        clashes += bool(names)
    return clashes


def resolve_bare(needs: list[list[Grid]], questions: list[Grid]) -> int | None:
    global is_bare
    is_bare = True
    return resolve(needs, questions)


def wish() -> int | None:
    class Until(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            if self.objective_value <= 435:
                self.stop_search()

    model = CpModel()
    values, met = [model.new_int_var(0, 29, "") for _ in range(30)], model.new_bool_var("")
    model.add_all_different(values).only_enforce_if(met)
    model.minimize(sum(values) + 1000 * (1 - met))
    solver, _ = solve(model, Until())
    return 435 if solver.objective_value == 435 else None


def pack(sizes: list[int]) -> int | None:
    model = CpModel()
    used = [model.new_bool_var("") for _ in sizes]
    inside = [[model.new_bool_var("") for _ in used] for _ in sizes]
    for bins in inside:
        model.add_exactly_one(bins)
    for number, is_used in enumerate(used):
        model.add(sum(size * bins[number] for size, bins in zip(sizes, inside)) <= 150 * is_used)
    model.minimize(sum(used))
    return proved(model)


def schedule(times: Grid, setups: Grid) -> int | None:
    model = CpModel()
    starts = [model.new_int_var(0, 500, "") for _ in times]
    here = [[model.new_bool_var("") for _ in row] for row in times]
    ends = [start + sum(time * it for time, it in zip(row, on)) for start, row, on in zip(starts, times, here)]
    makespan = model.new_int_var(0, 520, "")
    for at, on in enumerate(here):
        model.add_exactly_one(on)
        model.add(ends[at] <= (starts[at + 1] if at % 3 < 2 else makespan))
    for machine in range(3):
        model.add_no_overlap(
            model.new_optional_fixed_size_interval_var(start, row[machine], on[machine], "")
            for start, row, on in zip(starts, times, here)
        )
        for a, b in itertools.combinations(range(len(times)), 2):
            leads = model.new_bool_var("")
            for first, second, order in [(a, b, leads), (b, a, ~leads)]:
                ready = starts[first] + times[first][machine] + setups[first][second]
                model.add(ready <= starts[second]).only_enforce_if([here[a][machine], here[b][machine], order])
    model.minimize(makespan)
    return proved(model)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*json.load(sys.stdin)), spent)
