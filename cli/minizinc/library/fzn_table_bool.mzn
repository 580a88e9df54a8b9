% The rows lie end to end.
predicate backtrail_table_bool(array[int] of var bool: xs, array[int] of bool: rows);

predicate fzn_table_bool(array[int] of var bool: xs, array[int, int] of bool: tuples) =
  if length(xs) = 0 then true else backtrail_table_bool(xs, array1d(tuples)) endif;
