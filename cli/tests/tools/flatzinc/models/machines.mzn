% Each task runs on one of two machines.
include "disjunctive_opt.mzn";
int: n = 12;
array[1..n] of int: length = [3 + (7 * i) mod 5 | i in 1..n];
array[1..n, 1..2] of var opt 0..60: start;
var 0..60: finish;
constraint forall(i in 1..n)(occurs(start[i, 1]) xor occurs(start[i, 2]));
constraint forall(m in 1..2)(disjunctive([start[i, m] | i in 1..n], length));
constraint forall(i in 1..n, m in 1..2)(occurs(start[i, m]) -> deopt(start[i, m]) + length[i] <= finish);
solve minimize finish;
output ["finish \(finish)\n"];
