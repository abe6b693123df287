"""What the bot teaches: the arithmetic, the legend, the recursion and trivia."""
