% The arrays may differ in length.
predicate backtrail_lex_less_bool(array[int] of var bool: xs, array[int] of var bool: ys);

predicate fzn_lex_less_bool(array[int] of var bool: xs, array[int] of var bool: ys) =
  backtrail_lex_less_bool(xs, ys);
