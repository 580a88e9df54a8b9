"""A job shop for OR-Tools' CP-SAT on one worker, with intervals as its manual has it.

`shop.py JOBS SECONDS` takes a JSON list of jobs, each a list of [machine, length].
"""

import json
import sys
from collections import defaultdict

from ortools.sat.python import cp_model

jobs: list[list[list[int]]] = json.loads(sys.argv[1])
model = cp_model.CpModel()
horizon = sum(length for job in jobs for _, length in job)
machines: dict[int, list[cp_model.IntervalVar]] = defaultdict(list)
ends: list[cp_model.LinearExprT] = []
for job in jobs:
    end: cp_model.LinearExprT = 0
    for machine, length in job:
        start = model.new_int_var(0, horizon, "")
        model.add(start >= end)
        machines[machine].append(model.new_fixed_size_interval_var(start, length, ""))
        end = start + length
    ends.append(end)
for intervals in machines.values():
    model.add_no_overlap(intervals)
makespan = model.new_int_var(0, horizon, "")
model.add_max_equality(makespan, ends)
model.minimize(makespan)

solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.max_time_in_seconds = float(sys.argv[2])
proof = "proved" if solver.solve(model) == cp_model.OPTIMAL else "not proved"
print(f"{solver.objective_value:.0f} {proof} in {solver.wall_time:.2f} s")
