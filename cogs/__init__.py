"""One module or package for each feature. Each reads an interaction, acts and answers."""
