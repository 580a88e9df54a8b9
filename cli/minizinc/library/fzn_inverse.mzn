% Each array is numbered from its `first`.
predicate backtrail_inverse(
  array[int] of var int: f, int: f_first, array[int] of var int: g, int: g_first
);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) != length(invf) then false
  elseif length(f) = 0 then true
  else backtrail_inverse(f, min(index_set(f)), invf, min(index_set(invf))) endif;
