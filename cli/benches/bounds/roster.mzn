% Twenty nurses over four weeks. A shift is 0 (off), 1 (early), 2 (late) or 3 (night).
% The ward needs 312 shifts, so 15 each are too few.
include "globals.mzn";
array[1..20, 0..27] of var 0..3: shift;

constraint forall(d in 0..27)(
  global_cardinality(shift[.., d], [1, 2, 3], if d mod 7 > 4 then [4, 3, 2] else [5, 4, 3] endif)
);
constraint forall(n in 1..20)(
  forall(d in 1..27)(shift[n, d] = 0 \/ shift[n, d] >= shift[n, d - 1])
  /\ forall(d in 1..26)(shift[n, d - 1] != 0 \/ shift[n, d] = 0 \/ shift[n, d + 1] != 0)
  /\ forall(d in 0..24)(count(shift[n, d..d + 3], 3) <= 3)
  /\ forall(d in 0..22)(count(shift[n, d..d + 5], 0) >= 1)
  /\ exists(w in 0..3)(shift[n, 7 * w + 5] = 0 /\ shift[n, 7 * w + 6] = 0)
  /\ 28 - count(shift[n, ..], 0) in 12..15
);
solve satisfy;
