% The rows lie end to end.
predicate backtrail_table_int(array[int] of var int: xs, array[int] of int: rows);

predicate fzn_table_int(array[int] of var int: xs, array[int, int] of int: tuples) =
  if length(xs) = 0 then true else backtrail_table_int(xs, array1d(tuples)) endif;
