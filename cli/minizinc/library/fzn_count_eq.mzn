predicate backtrail_count(array[int] of var int: xs, int: value, var int: n);

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: n) =
  if is_fixed(value) then backtrail_count(xs, fix(value), n)
  else n = sum(v in xs)(bool2int(v = value)) endif;
