% No size is negative, and a rectangle without area may be anywhere.
predicate backtrail_no_overlap_2d(
  array[int] of var int: x, array[int] of var int: y,
  array[int] of var int: dx, array[int] of var int: dy
);

% Pairs that the solver's rule does not cover are stated one by one. With `strict`, a rectangle
% without area may not lie inside another.
predicate backtrail_rectangles(
  array[int] of var int: x, array[int] of var int: y,
  array[int] of var int: dx, array[int] of var int: dy, bool: strict
) = let {
  set of int: flat = {i | i in index_set(x) where lb(dx[i]) <= 0 \/ lb(dy[i]) <= 0};
  bool: fits = length(x) <= 1024 /\ forall(i in flat)(lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0);
} in
  if fits then backtrail_no_overlap_2d(x, y, dx, dy) else true endif /\
  forall(i, j in index_set(x) where i < j /\ (not fits \/ strict /\ (i in flat \/ j in flat)))(
    if strict then false else dx[i] = 0 \/ dy[i] = 0 \/ dx[j] = 0 \/ dy[j] = 0 endif \/
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]
  );
