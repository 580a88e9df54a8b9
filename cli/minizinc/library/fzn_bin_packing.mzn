include "fzn_bin_packing_capa.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then true
  else backtrail_bin_packing(
    bin, lb_array(bin), weight, [capacity | b in lb_array(bin)..ub_array(bin)]
  ) endif;
