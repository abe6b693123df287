"""The course, from the rules to writing the recursion, and the recursion call by call."""
