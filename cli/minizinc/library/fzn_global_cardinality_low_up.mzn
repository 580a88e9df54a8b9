include "fzn_global_cardinality.mzn";

predicate fzn_global_cardinality_low_up(
  array[int] of var int: xs, array[int] of int: cover,
  array[int] of int: lower_bound, array[int] of int: upper_bound
) = backtrail_cardinality(
  xs, cover, [let { var lower_bound[i]..upper_bound[i]: n } in n | i in index_set(cover)]
);
