% The shortest tour of six places on a grid of streets.
include "circuit.mzn";

array[1..6] of int: east = [0, 5, 2, 5, 0, 3];
array[1..6] of int: north = [0, 4, 0, 1, 4, 4];
array[1..6, 1..6] of int: blocks =
  array2d(1..6, 1..6, [abs(east[a] - east[b]) + abs(north[a] - north[b]) | a, b in 1..6]);

array[1..6] of var 1..6: next;
var int: total = sum(place in 1..6)(blocks[place, next[place]]);
constraint circuit(next) :: domain;

solve :: int_search(next, first_fail, indomain_min) minimize total;
output ["length \(total)\n"];
