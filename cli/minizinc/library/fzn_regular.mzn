% Each state has a row of `next`, with the next state for each symbol. Both count from 1, and the
% state 0 refuses the word.
predicate backtrail_regular(
  array[int] of var int: xs, int: symbols, array[int] of int: next, int: start, set of int: accepting
);
predicate backtrail_regular_reif(
  array[int] of var int: xs, int: symbols, array[int] of int: next, int: start,
  set of int: accepting, var bool: b
);

predicate fzn_regular(
  array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F
) = backtrail_regular(xs, S, array1d(d), q0, F);
