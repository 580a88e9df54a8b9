include "fzn_disjunctive.mzn";

% Here a task of no length may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  backtrail_no_overlap(start, duration) /\
  forall(i, j in index_set(duration) where i < j /\ (lb(duration[i]) <= 0 \/ lb(duration[j]) <= 0))(
    start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i]
  );
