include "fzn_regular.mzn";

% The symbols are renumbered from 1.
predicate fzn_regular_set(
  array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F
) = backtrail_regular([x - min(S) + 1 | x in xs], card(S), array1d(d), q0, F);

% The standard library declares this older name, and needs it defined here.
predicate fzn_regular(
  array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F
) = fzn_regular_set(xs, Q, S, d, q0, F);
