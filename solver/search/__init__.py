"""The SAT search, which finds a solution and proves that there is no other."""
