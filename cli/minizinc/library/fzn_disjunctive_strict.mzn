include "fzn_disjunctive.mzn";

% Here a task of no length may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  backtrail_no_overlap(s, d) /\
  forall(i, j in index_set(d) where i < j /\ (lb(d[i]) <= 0 \/ lb(d[j]) <= 0))(
    s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]
  );
