% The arrays may differ in length.
predicate backtrail_lex_at_most_bool(array[int] of var bool: x, array[int] of var bool: y);

predicate fzn_lex_lesseq_bool(array[int] of var bool: x, array[int] of var bool: y) =
  backtrail_lex_at_most_bool(x, y);
