% Two teams of three, as evenly matched as can be, as set variables.
include "partition_set.mzn";

array[1..6] of int: skill = [9, 7, 6, 4, 2, 1];

array[1..2] of var set of 1..6: team;
constraint partition_set(team, 1..6) /\ card(team[1]) = 3;
var int: gap = abs(sum(p in team[1])(skill[p]) - sum(p in team[2])(skill[p]));

solve :: set_search(team, input_order, indomain_min) minimize gap;
output ["gap \(gap)\n"];
