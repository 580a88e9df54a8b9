predicate backtrail_no_overlap(array[int] of var int: start, array[int] of var int: duration);

predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) =
  backtrail_no_overlap(start, duration);
