predicate backtrail_cardinality(
  array[int] of var int: xs, array[int] of int: cover, array[int] of var int: count
);

% A value may stand twice in the cover. The standard decomposition still bounds the sum of the counts.
predicate fzn_global_cardinality(
  array[int] of var int: xs, array[int] of int: cover, array[int] of var int: count
) = backtrail_cardinality(xs, cover, count) /\
  if card(array2set(cover)) < length(cover) then sum(count) <= length(xs) else true endif;
