% The bins are numbered from `first`.
predicate backtrail_bin_loads(
  array[int] of var int: bin, int: first, array[int] of int: weight, array[int] of var int: load
);

% The sum also bounds a load that was declared without bounds.
predicate fzn_bin_packing_load(
  array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight
) = if length(load) = 0 then length(bin) = 0
  else
    sum(load) = sum(weight) /\ forall(l in load)(l >= 0) /\
    backtrail_bin_loads(bin, min(index_set(load)), weight, load)
  endif;
