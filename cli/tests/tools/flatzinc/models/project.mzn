% Five tasks for three workers. The starts have no upper bound.
include "cumulative.mzn";

array[1..5] of int: days = [3, 2, 4, 1, 2];
array[1..5] of int: workers = [2, 3, 1, 3, 2];

array[1..5] of var int: start;
var int: finish;
constraint forall(task in 1..5)(0 <= start[task] /\ start[task] + days[task] <= finish);
constraint start[1] + days[1] <= start[3];
constraint cumulative(start, days, workers, 3);

solve minimize finish;
output ["end \(finish)\n"];
