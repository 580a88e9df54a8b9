include "fzn_disjunctive_opt.mzn";

% Here a task of no length may not lie inside another.
predicate fzn_disjunctive_strict_opt(
  array[int] of var opt int: start, array[int] of var int: duration
) = fzn_disjunctive_opt(start, duration) /\
  forall(i, j in index_set(duration) where i < j /\ (lb(duration[i]) <= 0 \/ lb(duration[j]) <= 0))(
    absent(start[i]) \/ deopt(start[i]) + duration[i] <= deopt(start[j]) \/
    absent(start[j]) \/ deopt(start[j]) + duration[j] <= deopt(start[i])
  );
