"""Play: a game is an opening and a list of moves, from which every position follows. It changes no finding."""
