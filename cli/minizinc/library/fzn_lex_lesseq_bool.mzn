% The arrays may differ in length.
predicate backtrail_lex_at_most_bool(array[int] of var bool: xs, array[int] of var bool: ys);

predicate fzn_lex_lesseq_bool(array[int] of var bool: xs, array[int] of var bool: ys) =
  backtrail_lex_at_most_bool(xs, ys);
