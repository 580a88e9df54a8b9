% The bins are numbered from `first`.
predicate backtrail_bin_packing(
  array[int] of var int: bin, int: first, array[int] of int: weight, array[int] of int: capacity
);

predicate fzn_bin_packing_capa(
  array[int] of int: capacity, array[int] of var int: bin, array[int] of int: weight
) = if length(capacity) = 0 then length(bin) = 0
  else backtrail_bin_packing(bin, min(index_set(capacity)), weight, capacity) endif;
