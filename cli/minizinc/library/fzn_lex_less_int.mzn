% The arrays may differ in length.
predicate backtrail_lex_less_int(array[int] of var int: xs, array[int] of var int: ys);

predicate fzn_lex_less_int(array[int] of var int: xs, array[int] of var int: ys) =
  backtrail_lex_less_int(xs, ys);
