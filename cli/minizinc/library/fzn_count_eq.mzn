predicate backtrail_count(array[int] of var int: x, int: y, var int: c);

predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
  if is_fixed(y) then backtrail_count(x, fix(y), c) else c = sum(v in x)(bool2int(v = y)) endif;
