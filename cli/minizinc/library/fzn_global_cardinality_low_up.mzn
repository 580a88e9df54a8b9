include "fzn_global_cardinality.mzn";

predicate fzn_global_cardinality_low_up(
  array[int] of var int: x, array[int] of int: cover,
  array[int] of int: lbound, array[int] of int: ubound
) = backtrail_cardinality(
  x, cover, [let { var lbound[i]..ubound[i]: n } in n | i in index_set(cover)]
);
