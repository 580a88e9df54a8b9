% The arrays may differ in length.
predicate backtrail_lex_at_most_int(array[int] of var int: xs, array[int] of var int: ys);

predicate fzn_lex_lesseq_int(array[int] of var int: xs, array[int] of var int: ys) =
  backtrail_lex_at_most_int(xs, ys);
