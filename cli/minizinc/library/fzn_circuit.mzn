% The nodes are numbered from `first`.
predicate backtrail_circuit(array[int] of var int: xs, int: first);

% In MiniZinc no node follows itself, not even a lone one.
predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) <= 1 then length(xs) = 0 else backtrail_circuit(xs, min(index_set(xs))) endif;
